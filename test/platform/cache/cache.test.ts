import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { cached, readCache, writeCache } from "../../../src/platform/cache/cache.ts";
import { observeInstallation } from "../../../src/platform/cache/installation.ts";
import { FOLDER_LIMITS } from "../../../src/platform/cache/store.ts";
import { readBytes } from "../../../src/platform/files/observe.ts";
import { markUnrepeatable, ReadLog } from "../../../src/platform/files/read-log.ts";
import { markdownIn } from "../../../src/platform/files/search.ts";
import { ownGmSeed } from "../../../src/platform/files/settings.ts";
import { folderOf } from "../../support/campaign.ts";

let cache: string;
beforeEach(() => {
  cache = folderOf({});
  vi.stubEnv("RULEFOLD_CACHE", cache);
});
afterEach(() => void vi.unstubAllEnvs());

const textOf = (path) => readBytes(path).toString();
const entries = () => readdirSync(join(cache, "test")).map((name) => join(cache, "test", name));

/** Work that reads a folder's notes, and a way to ask for its result. */
function notes(also = (_report, _folder) => {}) {
  const folder = folderOf({ "a.md": "one", "b.md": "two" });
  const work = vi.fn((report) => {
    const text = markdownIn(folder).map(textOf).join(" ");
    also(report, folder);
    return text;
  });
  const ask = (report = new Report()) => cached(["test", folder], report, work);
  return { work, ask, at: (name) => join(folder, name) };
}

test("work is done once, and its warnings are given each time", () => {
  const { work, ask } = notes((report) => report.warn("odd", undefined, "this is odd", "Mend it."));
  const [first, second] = [new Report(), new Report()];
  expect([ask(first), ask(second)]).toEqual(["one two", "one two"]);
  expect(work).toHaveBeenCalledOnce();
  expect(second.diagnostics).toEqual([{ severity: "warning", code: "odd", message: "this is odd", hint: "Mend it." }]);
});

test.each([
  ["added", (at) => writeFileSync(at("c.md"), "three"), "one two three"],
  ["removed", (at) => rmSync(at("a.md")), "two"],
  ["renamed", (at) => renameSync(at("a.md"), at("z.md")), "two one"],
  [
    "edited, though its size and time are as they were",
    (at) => {
      const { atime, mtime } = statSync(at("a.md"));
      writeFileSync(at("a.md"), "ONE");
      utimesSync(at("a.md"), atime, mtime);
    },
    "ONE two",
  ],
])("a file is seen to be %s", (_, change, expected) => {
  const { ask, at } = notes();
  ask();
  change(at);
  expect(ask()).toBe(expected);
});

test("saving a file unchanged, or adding one that is not read, is no change", () => {
  const { work, ask, at } = notes();
  ask();
  writeFileSync(at("a.md"), "one");
  mkdirSync(at("output"));
  writeFileSync(at("output/booklet.pdf"), "");
  ask();
  expect(work).toHaveBeenCalledOnce();
});

test.each([
  ["fails", (report) => report.error("wrong", undefined, "this is wrong")],
  ["owes something to chance", () => markUnrepeatable()],
  [
    "sees a file change under it",
    (_, folder) => {
      writeFileSync(join(folder, "a.md"), "uno");
      textOf(join(folder, "a.md"));
      writeFileSync(join(folder, "a.md"), "one");
    },
  ],
])("work that %s is not cached", (_, also) => {
  const { work, ask } = notes(also);
  ask();
  ask();
  expect(work).toHaveBeenCalledTimes(2);
});

test("work depends on the files of the cached work that it uses", async () => {
  const { ask, at } = notes();
  const outer = () => cached(["test", "outer"], new Report(), async () => `(${ask()})`);
  ask();
  expect(await outer()).toBe("(one two)");
  writeFileSync(at("b.md"), "deux");
  expect(await outer()).toBe("(one deux)");
});

test("work that runs side by side depends each on its own files", async () => {
  const folder = folderOf({ a: "1", b: "2" });
  const done: string[] = [];
  const ask = (name) =>
    cached(["test", name], new Report(), async () => {
      await new Promise(setImmediate);
      done.push(name);
      return textOf(join(folder, name));
    });
  await Promise.all(["a", "b"].map(ask));
  writeFileSync(join(folder, "a"), "3");
  expect(await Promise.all(["a", "b"].map(ask))).toEqual(["3", "2"]);
  expect(done).toEqual(["a", "b", "a"]);
});

test("work that made the GM's seed is cached until the seed changes", () => {
  const settings = folderOf({});
  vi.stubEnv("RULEFOLD_CONFIG", settings);
  const work = vi.fn(ownGmSeed);
  const ask = () => cached(["test"], new Report(), work);
  expect(ask()).toBe(ask());
  expect(work).toHaveBeenCalledOnce();
  writeFileSync(join(settings, "gm-seed"), "owl");
  expect(ask()).toBe("owl");
});

test("a build depends on Rulefold's own templates, and on the packages that print", () => {
  const log = new ReadLog();
  log.record(observeInstallation);
  const read = log.observations.filter(([question]) => question === "bytes");
  for (const ending of ["templates/booklet/cover.hbs", "puppeteer-core/package.json", "alegreya/package.json"])
    expect(read.filter(([, path]) => path.endsWith(join(ending)))).toHaveLength(1);
});

test.each([
  ["emptied", (path) => writeFileSync(path, "")],
  ["cut short", (path) => writeFileSync(path, readFileSync(path).subarray(0, -1))],
  ["altered", (path) => writeFileSync(path, readFileSync(path, "latin1").replace("one two", "one too"), "latin1")],
  [
    "a folder",
    (path) => {
      rmSync(path);
      mkdirSync(path);
    },
  ],
])("an entry that is %s is passed over", (_, damage) => {
  const { work, ask } = notes();
  ask();
  entries().forEach(damage);
  expect(ask()).toBe("one two");
  expect(work).toHaveBeenCalledTimes(2);
  expect(entries()).toHaveLength(1);
});

test("a cache that cannot be written costs only time", () => {
  vi.stubEnv("RULEFOLD_CACHE", join(folderOf({ file: "" }), "file"));
  const report = new Report();
  const { ask } = notes();
  expect([ask(report), ask(report), report.diagnostics]).toEqual(["one two", "one two", []]);
});

test("RULEFOLD_NO_CACHE stops both reading and writing", () => {
  const { work, ask } = notes();
  ask();
  vi.stubEnv("RULEFOLD_NO_CACHE", "1");
  ask();
  notes().ask();
  expect(work).toHaveBeenCalledTimes(2);
  expect(entries()).toHaveLength(1);
});

test("a key's parts do not run together", () => {
  writeCache(["test", "ab", "c"], "x");
  expect([readCache(["test", "ab", "c"]), readCache(["test", "a", "bc"])]).toEqual(["x", undefined]);
});

test("a full folder loses what was used longest ago", () => {
  const put = (key) => writeCache(["test", String(key)], `entry ${key}`);
  for (let key = 0; key < FOLDER_LIMITS.entries; key++) put(key);
  for (const path of entries()) utimesSync(path, 0, 1000 + Number(/entry (\d+)/.exec(readFileSync(path, "latin1"))[1]));
  readCache(["test", "0"]);
  put(FOLDER_LIMITS.entries);
  expect(entries()).toHaveLength(FOLDER_LIMITS.entries);
  expect(["0", "1", "2"].map((key) => readCache(["test", key]) !== undefined)).toEqual([true, false, true]);
});

test.skipIf(process.platform === "win32")("no other user may read an entry", () => {
  notes().ask();
  expect([join(cache, "test"), ...entries()].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
});
