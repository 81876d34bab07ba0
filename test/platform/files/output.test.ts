import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { writeOutputs } from "../../../src/platform/files/output.ts";

let folder = "";
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "rulefold-output-"));
});
afterEach(() => rmSync(folder, { recursive: true, force: true }));

const write = (where, contents) =>
  writeOutputs(new Map(Object.entries(contents).map(([name, each]) => [join(where, name), each])), new Report());

function held(where = folder) {
  return Object.fromEntries(
    readdirSync(where, { withFileTypes: true }).map((item) => {
      const path = join(where, item.name);
      return [item.name, item.isDirectory() ? held(path) : readFileSync(path, "utf8")];
    }),
  );
}

test("makes the folder and writes text and bytes", async () => {
  await write(join(folder, "a", "é b"), { "x.html": "½", "y.pdf": Uint8Array.of(65, 66) });
  expect(held()).toEqual({ a: { "é b": { "x.html": "½", "y.pdf": "AB" } } });
});

test("a failure at the last file takes back those before it", async () => {
  writeFileSync(join(folder, "a.pdf"), "old");
  mkdirSync(join(folder, "c.pdf"));
  await expect(write(folder, { "a.pdf": "new", "b.pdf": "new", "c.pdf": "new" })).rejects.toMatchObject({
    diagnostic: {
      code: "cannot-write",
      message: `cannot write ${join(folder, "c.pdf")}: a folder has that name`,
      hint: expect.stringContaining("--out"),
    },
  });
  expect(held()).toEqual({ "a.pdf": "old", "c.pdf": {} });
});

test("a failure leaves no new folder behind", async () => {
  const writing = write(join(folder, "a", "b"), { "a.pdf": "new", ["x".repeat(300)]: "new" });
  await expect(writing).rejects.toThrow("cannot write");
  expect(held()).toEqual({});
});

test.each(["notes", "notes/out"])("a file in the way of the folder %s is a message", async (out) => {
  writeFileSync(join(folder, "notes"), "mine");
  await expect(write(join(folder, out), { "a.pdf": "" })).rejects.toThrow("a file stands where a folder");
  expect(held()).toEqual({ notes: "mine" });
});

test.skipIf(process.platform === "win32")("Ctrl-C waits for the writing to end, and then stops the program", () => {
  const script = `
    import { writeOutputs } from ${JSON.stringify(new URL("../../../src/platform/files/output.ts", import.meta.url))};
    const files = new Map(["a.pdf", "b.pdf"].map((name) => [process.argv[1] + "/" + name, "new"]));
    files[Symbol.iterator] = () => (process.kill(process.pid, "SIGINT"), files.entries());
    await writeOutputs(files);
    console.log("went on");`;
  const { signal, stdout } = spawnSync(process.execPath, ["--import=tsx", "--input-type=module", "-e", script, folder]);
  expect({ signal, said: String(stdout) }).toEqual({ signal: "SIGINT", said: "" });
  expect(held()).toEqual({ "a.pdf": "new", "b.pdf": "new" });
});
