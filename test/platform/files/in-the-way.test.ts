import * as fs from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { withChecksum } from "../../../src/engine/character/checksum.ts";
import { writeOutputs } from "../../../src/platform/files/output.ts";
import { lockFolder } from "../../../src/platform/files/output-lock.ts";
import { ownGmSeed } from "../../../src/platform/files/settings.ts";
import { type Origin, stamped, stampOf } from "../../../src/platform/files/stamp.ts";
import { run } from "../../support/cli.ts";
import { folderOf } from "../../support/preview.ts";

vi.mock("node:fs", { spy: true });
const real = await vi.importActual<typeof fs>("node:fs");
afterEach(() => {
  vi.restoreAllMocks();
  vi.resetAllMocks();
  vi.unstubAllEnvs();
});

const bare = (words: string): string => `%PDF-1.7\n${words}\nstartxref\n9\n%%EOF\n`;
const ours = (words: string, origin: Origin = "build"): string => stamped("a.pdf", bare(words), origin).toString();
const json = (name: string): string => JSON.stringify(withChecksum({ name }));
const failure = (code: string): Error => Object.assign(new Error(code), { code });

/** Every file's text, and every folder, by its path. */
function held(folder: string): Record<string, string> {
  const textOf = (path: string): string => (fs.statSync(path).isDirectory() ? "folder" : fs.readFileSync(path, "utf8"));
  const names = fs.readdirSync(folder, { recursive: true }) as string[];
  return Object.fromEntries(names.map((name) => [name.replaceAll("\\", "/"), textOf(join(folder, name))]));
}

async function write(folder: string, files: Record<string, string>, outdated: string[] = []): Promise<string[]> {
  const report = new Report();
  const at = (name: string): string => join(folder, name);
  await writeOutputs(new Map(Object.entries(files).map(([name, text]) => [at(name), text])), report, outdated.map(at));
  return report.diagnostics.map(({ message }) => message.replaceAll(join(folder, "/"), ""));
}

test.each(["a.pdf", "a.html"])("no byte of %s can change, come or go unseen", (name) => {
  const bytes = stamped(name, bare("words"), "build");
  expect(stampOf(name, bytes)).toMatchObject({ origin: "build", isUnchanged: true });
  for (let at = 0; at <= bytes.length; at++) {
    const [before, after] = [bytes.subarray(0, at), bytes.subarray(at)];
    const changes = [
      [before, Buffer.from("~"), after],
      [before, Buffer.from("~"), after.subarray(1)],
      [before.subarray(0, -1), after],
    ].map((parts) => Buffer.concat(parts));
    for (const changed of changes) expect(stampOf(name, changed)?.isUnchanged ?? false).toBe(changed.equals(bytes));
  }
});

test.each([
  ["a build's", "a.pdf", ours("old"), ours("new", "named")],
  ["one asked for by name", "a.PDF", ours("old", "named"), ours("new")],
  ["the same but for the checksum", "a.pdf", bare("same"), ours("same")],
  ["unchanged JSON", "a.json", json("Ada"), json("Bo")],
  ["the same bytes", "a.json", "[]", "[]"],
])("%s is replaced in silence", async (_, name, earlier, fresh) => {
  const folder = folderOf({ [name]: earlier, "mine.txt": "mine" });
  expect(await write(folder, { [name]: fresh })).toEqual([]);
  expect(held(folder)).toEqual({ [name]: fresh, "mine.txt": "mine" });
});

test.each([
  ["another program's", "pdf", bare("mine")],
  ["one with changes added at its end", "pdf", ours("old") + bare("notes")],
  ["an empty one", "pdf", ""],
  ["edited JSON", "json", json("Ada").replace("Ada", "Ida")],
])("%s is kept, under a name that is free and is not about to be written", async (_, ending, earlier) => {
  const [name, taken, wanted, free] = ["a", "a-old", "A-old-2", "a-old-3"].map((stem) => `${stem}.${ending}`);
  const folder = folderOf({ [name]: earlier, [taken]: ours("older") });
  const said = await write(folder, { [name]: "new", [wanted]: "other" });
  expect(said).toEqual([expect.stringContaining(`the earlier ${name} is kept as ${free}`)]);
  expect(held(folder)).toEqual({ [name]: "new", [taken]: ours("older"), [wanted]: "other", [free]: earlier });
});

test.skipIf(process.platform === "win32")("nothing is written through a link, and the link is kept", async () => {
  const folder = folderOf({ "mine.pdf": "mine", "ours.pdf": ours("old") });
  fs.symlinkSync("mine.pdf", join(folder, "a.pdf"));
  fs.linkSync(join(folder, "ours.pdf"), join(folder, "b.pdf"));
  await write(folder, { "a.pdf": "new", "b.pdf": "new" });
  expect(held(folder)).toMatchObject({ "mine.pdf": "mine", "ours.pdf": ours("old"), "a.pdf": "new", "b.pdf": "new" });
  expect(fs.readlinkSync(join(folder, "a-old.pdf"))).toBe("mine.pdf");
});

test("one folder may go by two names", async () => {
  const folder = folderOf({ "here/mine": "" });
  fs.symlinkSync(join(folder, "here"), join(folder, "there"), "junction");
  await write(folder, { "here/a.pdf": "a", "there/b.pdf": "b" });
  expect(held(join(folder, "here"))).toEqual({ mine: "", "a.pdf": "a", "b.pdf": "b" });
});

test("a read-only file is refused, and every folder is as it was", async () => {
  const folder = folderOf({ "a.pdf": "mine", "b.pdf": ours("old"), "gm/c.pdf": ours("old") });
  fs.chmodSync(join(folder, "gm/c.pdf"), 0o444);
  const before = held(folder);
  const files = { "a.pdf": "new", "b.pdf": "new", "x/y/d.pdf": "new", "gm/c.pdf": "new" };
  await expect(write(folder, files)).rejects.toThrow(/c\.pdf: the file that is there is read-only/);
  expect(held(folder)).toEqual(before);
});

test("whichever rename fails, all is put back", async () => {
  const before = { "a.pdf": "mine", "b.pdf": ours("old") };
  for (const failing of [1, 2, 3, 4]) {
    const folder = folderOf(before);
    let count = 0;
    vi.mocked(fs.renameSync).mockImplementation((from, to) => {
      if (++count === failing) throw failure("ENOSPC");
      real.renameSync(from, to);
    });
    await expect(write(folder, { "a.pdf": "1", "b.pdf": "2", "c.pdf": "3" })).rejects.toThrow("the disk is full");
    expect(held(folder)).toEqual(before);
  }
});

test("of the documents that are out of date, only a build's unchanged ones go", async () => {
  const staying = {
    "filled.pdf": ours("old") + bare("notes"),
    "mine.pdf": bare("mine"),
    "locked.pdf": ours("old"),
    "party.pdf": ours("old", "named"),
  };
  const folder = folderOf({ ...staying, "gone.pdf": ours("old") });
  fs.chmodSync(join(folder, "locked.pdf"), 0o444);
  const said = await write(folder, { "a.pdf": "new" }, [...Object.keys(staying), "gone.pdf", "never.pdf"]);
  expect(said).toEqual([
    expect.stringMatching(/^filled\.pdf is out of date.*changed since/),
    expect.stringMatching(/^mine\.pdf is out of date.*did not write it/),
    expect.stringMatching(/^locked\.pdf is out of date.*read-only/),
  ]);
  expect(held(folder)).toEqual({ ...staying, "a.pdf": "new" });
});

test("no lock is left where rmSync does nothing, and a file that is held for a moment is waited for", async () => {
  const folder = folderOf({ "a.pdf": ours("old") });
  vi.mocked(fs.rmSync).mockImplementation(() => {});
  vi.mocked(fs.renameSync).mockImplementationOnce(() => {
    throw failure("EPERM");
  });
  await write(folder, { "a.pdf": "new" });
  expect(held(folder)).toEqual({ "a.pdf": "new" });
});

test("a lock that is never given up is not waited on for ever", async () => {
  const folder = folderOf({});
  const { release } = lockFolder(folder);
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => {
    now += 20_000;
    return now;
  });
  await expect(write(folder, { "a.pdf": "new" })).rejects.toThrow("another Rulefold is still writing");
  expect(fs.readdirSync(folder)).toEqual([".rulefold-writing"]);
  release();
});

/** The disk fills at this write, which leaves an empty file as the system does. The cache's are not counted. */
function fillDiskAt(failing: number): void {
  vi.stubEnv("RULEFOLD_NO_CACHE", "1");
  let count = 0;
  vi.mocked(fs.writeFileSync).mockImplementation((file, contents, options) => {
    real.writeFileSync(file, ++count < failing ? contents : "", options);
    if (count >= failing) throw failure("ENOSPC");
  });
}

const FULL = { code: 1, stderr: expect.stringMatching(/the disk is full\n {2}hint: Make some room/) };

test.each([1, 3])("init leaves nothing when the disk fills at file %i", async (failing) => {
  const folder = folderOf({});
  fillDiskAt(failing);
  expect(await run("init", join(folder, "a", "b"), "--game", "classic-bx")).toMatchObject(FULL);
  expect(held(folder)).toEqual({});
});

const CAMPAIGN = { "campaign.yaml": "format: 1\ngame: labyrinth-lord\n" };

test.each([1, 2])("copy leaves the campaign as it was when the disk fills at file %i", async (failing) => {
  const folder = folderOf(CAMPAIGN);
  fillDiskAt(failing);
  expect(await run("copy", folder, "class-damage")).toMatchObject(FULL);
  expect(held(folder)).toEqual(CAMPAIGN);
});

test.skipIf(process.platform === "win32")(
  "copy respects a campaign.yaml that is read-only, private or a link",
  async () => {
    const folder = folderOf({ "real.yaml": CAMPAIGN["campaign.yaml"] });
    const [file, link] = [join(folder, "real.yaml"), join(folder, "campaign.yaml")];
    fs.symlinkSync("real.yaml", link);
    fs.chmodSync(file, 0o400);
    const before = held(folder);
    expect((await run("copy", folder, "class-damage")).stderr).toContain("read-only");
    expect(held(folder)).toEqual(before);
    fs.chmodSync(file, 0o600);
    expect((await run("copy", folder, "class-damage")).code).toBe(0);
    expect([fs.readlinkSync(link), fs.statSync(file).mode & 0o777]).toEqual(["real.yaml", 0o600]);
    expect(fs.readFileSync(file, "utf8")).toContain("./class-damage.md");
  },
);

test("a GM's seed that cannot be written leaves nothing, and the warning gives the cause", () => {
  const folder = folderOf({});
  vi.stubEnv("RULEFOLD_CONFIG", join(folder, "a", "b"));
  fillDiskAt(1);
  const report = new Report();
  ownGmSeed(report);
  expect(report.diagnostics).toMatchObject([{ message: expect.stringContaining("the disk is full") }]);
  expect(held(folder)).toEqual({});
});
