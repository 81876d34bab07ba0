import { expect, test } from "vitest";
import { build, check, load } from "../../src/api/index.ts";
import { run } from "../support/cli.ts";
import { folderOf } from "../support/preview.ts";

test("check, load and build each tell once of a missing picture and a dead link", async () => {
  const folder = folderOf({ "a.md": "# Keep\n\n![An owl](owl.png)\n\nSee [the well](#well).\n" });
  const found = JSON.parse((await run("check", folder, "--json")).stdout);
  expect(found).toMatchObject([
    { line: 3, severity: "warning", code: "missing-image" },
    { line: 5, severity: "warning" },
  ]);
  expect(check(folder)).toEqual(found);
  expect((await build(load(folder), { out: folderOf({}), only: ["booklet"] })).warnings).toEqual(found);
});
