import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { ownGmSeed, settingsFolder } from "../../../src/platform/files/settings.ts";
import { workIn } from "../../support/sheets.ts";

test("tests have a settings folder of their own", () => {
  expect(settingsFolder().startsWith(join(tmpdir(), "rulefold-settings-"))).toBe(true);
});

test.each([
  [{}, "linux", "/h", "/h/.config/rulefold"],
  [{ XDG_CONFIG_HOME: "/x" }, "linux", "/h", "/x/rulefold"],
  [{ XDG_CONFIG_HOME: "relative" }, "linux", "/h", "/h/.config/rulefold"],
  [{ XDG_CONFIG_HOME: "/x", RULEFOLD_CONFIG: "/r" }, "linux", "/h", "/r"],
  [{}, "darwin", "/h", "/h/Library/Application Support/rulefold"],
  [{ APPDATA: "C:\\A" }, "win32", "C:\\h", "C:\\A\\rulefold"],
])("the folder for %o on %s", (env, platform, home, folder) => {
  expect(settingsFolder(env, platform, home)).toBe(folder);
});

test("the GM's seed is made once, for its owner's eyes, and differs between users", () => {
  const folder = workIn();
  const other = ownGmSeed(new Report());
  vi.stubEnv("RULEFOLD_CONFIG", join(folder, "a", "b"));
  const seed = ownGmSeed(new Report());
  expect(seed).not.toBe(other);
  expect(ownGmSeed(new Report())).toBe(seed);
  expect(readdirSync("a/b")).toEqual(["gm-seed"]);
  expect(readFileSync("a/b/gm-seed", "utf8").trim()).toBe(seed);
  if (process.platform !== "win32") expect(statSync("a/b/gm-seed").mode & 0o077).toBe(0);
});

test("a folder that cannot be written is told of, with the way round it", () => {
  vi.stubEnv("RULEFOLD_CONFIG", join(workIn({ file: "" }), "file", "settings"));
  const report = new Report();
  expect(ownGmSeed(report)).toMatch(/^[0-9a-f]{32}$/);
  expect(report.diagnostics).toMatchObject([
    { message: expect.stringContaining("cannot keep the GM's seed"), hint: expect.stringContaining("--gm-seed") },
  ]);
});

test("an emptied seed is not silently replaced", () => {
  workIn();
  mkdirSync(settingsFolder(), { recursive: true });
  writeFileSync(join(settingsFolder(), "gm-seed"), "\n");
  expect(() => ownGmSeed(new Report())).toThrow("is empty");
});
