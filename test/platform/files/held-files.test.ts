import { readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { removeWithRetry, renameWithRetry } from "../../../src/platform/files/held-files.ts";
import { folderOf } from "../../support/preview.ts";

vi.mock("node:fs", { spy: true });
afterEach(() => void vi.mocked(renameSync).mockReset());

const failing = (code: string) => (): never => {
  throw Object.assign(new Error(code), { code });
};

test("a rename is tried again while the file is held", () => {
  const folder = folderOf({ a: "words" });
  vi.mocked(renameSync).mockImplementationOnce(failing("EPERM")).mockImplementationOnce(failing("EBUSY"));
  renameWithRetry(join(folder, "a"), join(folder, "b"));
  expect(readFileSync(join(folder, "b"), "utf8")).toBe("words");
});

test.each([
  ["EPERM", 10],
  ["ENOSPC", 1],
])("a rename that always gives %s fails after %i tries", (code, tries) => {
  const pause = vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
  vi.mocked(renameSync).mockImplementation(failing(code));
  expect(() => renameWithRetry("a", "b")).toThrow(code);
  expect(renameSync).toHaveBeenCalledTimes(tries);
  pause.mockRestore();
});

test("a folder is removed whole, but not what a link in it leads to", () => {
  const folder = folderOf({ "é/a/b": "", "mine/c": "" });
  symlinkSync(join(folder, "mine"), join(folder, "é", "link"), "junction");
  removeWithRetry(join(folder, "é"));
  removeWithRetry(join(folder, "never there"));
  expect(readdirSync(folder, { recursive: true })).toEqual(["mine", join("mine", "c")]);
});
