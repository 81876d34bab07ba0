import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { folderOf, until } from "../support/preview.ts";
import { start } from "../support/process.ts";

test.skipIf(process.platform === "win32")("serve says its address, and Ctrl-C leaves no browser", async () => {
  const [folder, scratch] = [folderOf({ "a.md": "# Keep\n\nOwls." }), folderOf({})];
  const { child, ended } = start(["serve", folder, "--port", "0"], { env: { TMPDIR: scratch } });
  let said = "";
  child.stderr.on("data", (text) => {
    said += text;
  });
  const [url] = await until(() => /http:\/\/127\.0\.0\.1:\d+\//.exec(said));
  const events = await fetch(`${url}events`);
  await until(async () => (await fetch(`${url}booklet.pdf`)).ok);
  await events.body.cancel();
  const profiles = () => readdirSync(scratch).filter((name) => name.startsWith("rulefold-"));
  expect(profiles()).toHaveLength(1);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ signal: "SIGINT", stdout: "" });
  expect(profiles()).toEqual([]);
  expect(readdirSync(folder)).toEqual(["a.md"]);
});
