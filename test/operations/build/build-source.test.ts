import { createHash } from "node:crypto";
import {
  appendFileSync,
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { fontBytes } from "../../../src/documents/shared/design/fonts.ts";
import { requireBrowser } from "../../../src/platform/chromium/find.ts";
import { withBrowser } from "../../../src/platform/chromium/launch.ts";
import { folderOf } from "../../support/campaign.ts";
import { run } from "../../support/cli.ts";

vi.mock("../../../src/platform/chromium/launch.ts", { spy: true });
afterEach(() => void vi.unstubAllEnvs());

const square = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" fill="${fill}"/></svg>`;

function site(files) {
  const [source, out] = [folderOf(files), folderOf({})];
  const at = (name) => join(source, name);
  const write = (name, content) => {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), content);
  };
  /** What a build says and leaves, and whether it wanted a browser. */
  const build = async (...flags) => {
    vi.mocked(withBrowser).mockClear();
    const { code, stderr } = await run("build", source, "--out", out, ...flags);
    expect(code, stderr).toBe(0);
    const hashOf = (name) =>
      createHash("sha256")
        .update(readFileSync(join(out, name)))
        .digest("hex");
    const files = Object.fromEntries(readdirSync(out).map((name) => [name, hashOf(name)]));
    return { stderr, files, printed: vi.mocked(withBrowser).mock.calls.length > 0 };
  };
  const buildClean = (...flags) => {
    vi.stubEnv("RULEFOLD_NO_CACHE", "1");
    return build(...flags).finally(() => vi.stubEnv("RULEFOLD_NO_CACHE", ""));
  };
  return { at, write, out, build, buildClean };
}

const BOOKLET = ["--only", "booklet"];

test("a whole campaign is the same from the cache, from a kept base game and from nothing", async () => {
  const { build, buildClean, write } = site({
    "campaign.yaml": "format: 1\ngame: classic-bx\nrules: [./luck.md]",
    "luck.md": "---\ndefine: { luck: 2 }\n---\n# Luck\n\nYou have `{luck}`.",
  });
  await build("--only", "sheet");
  write("luck.md", "---\ndefine: { luck: 3 }\n---\n# Luck\n\nYou have `{luck}`. ![A coin](coin.png)");
  const partly = await build();
  expect(partly).toMatchObject({ printed: true, stderr: expect.stringContaining("coin.png") });
  expect(await build()).toEqual({ ...partly, printed: false });
  expect(await buildClean()).toEqual(partly);
}, 300_000);

/** Each change must alter the booklet, and the last booklet must be what a clean build gives. */
async function expectSeen({ build, buildClean }, changes) {
  let last = await build(...BOOKLET);
  for (const [what, change] of Object.entries(changes)) {
    change();
    const next = await build(...BOOKLET);
    expect(next.files, what).not.toEqual(last.files);
    last = next;
  }
  expect(await build(...BOOKLET)).toEqual({ ...last, printed: false });
  expect(await buildClean(...BOOKLET)).toEqual(last);
}

test("every change to a folder of notes is seen", async () => {
  const notes = site({ "a.md": "# Arms\n\n![[map.svg]]", "b.md": "# Beasts\n\nMoths." });
  const { at, write } = notes;
  await expectSeen(notes, {
    "an edit": () => write("b.md", "# Beasts\n\nGnats."),
    "a new note": () => write("more/c.md", "# Caves\n\nDark."),
    "a new name": () => renameSync(at("a.md"), at("z.md")),
    "a note removed": () => rmSync(at("b.md")),
    "a picture that was missing": () => write("more/art/map.svg", square("red")),
    "an edited picture": () => write("more/art/map.svg", square("tan")),
    "a nearer picture of that name": () => write("map.svg", square("blue")),
  });
}, 300_000);

test("every change to a look is seen", async () => {
  const settings =
    "format: 1\nchapters: [./a.md]\nstyles: [./our.css]\nfonts: [{ file: ./our.ttf, family: Ours }]\ntemplates: ./own";
  const campaign = site({
    "campaign.yaml": settings,
    "a.md": "# Arms\n\nAxes.",
    "our.css": '@import "more.css"; p { font-family: Ours }',
    "more.css": "p { color: red }",
    "our.ttf": fontBytes({ family: "Source Sans 3", weight: 400 }),
    "own/.keep": "",
  });
  const { write } = campaign;
  await expectSeen(campaign, {
    "an imported style sheet": () => write("more.css", "p { color: tan }"),
    "a font": () => write("our.ttf", fontBytes({ family: "Source Code Pro", weight: 400 })),
    "the theme": () => write("campaign.yaml", `${settings}\ntheme: slate`),
    "a new template": () => write("own/booklet/cover.hbs", "<p>One</p>"),
    "an edited template": () => write("own/booklet/cover.hbs", "<p>Two</p>"),
  });
}, 300_000);

test("other flags make another build, and the first is still kept", async () => {
  const { build } = site({ "a.md": "# Arms\n\nAxes." });
  const first = await build(...BOOKLET, "--paper", "a4");
  expect((await build(...BOOKLET, "--paper", "letter")).files).not.toEqual(first.files);
  expect(await build("--paper", "a4", ...BOOKLET)).toEqual({ ...first, printed: false });
});

test("output that is deleted or altered is put back without a browser", async () => {
  const { build, out } = site({ "a.md": "# Arms\n\nAxes." });
  const first = await build("--only", "booklet,print");
  rmSync(join(out, "booklet.pdf"));
  writeFileSync(join(out, "booklet-print.pdf"), "scribbles");
  expect(await build("--only", "booklet,print")).toMatchObject({ files: first.files, printed: false });
});

/** A computer whose browser is started by a script in `bin`. */
function launchedByScript(files) {
  const script = `#!/bin/sh\nexec "${requireBrowser().path}" "$@"\n`;
  const name = /headless/.test(script) ? "headless-shell" : "chrome";
  const computer = folderOf({ [`bin/${name}`]: script, ...files(name) });
  const launcher = join(computer, "bin", name);
  chmodSync(launcher, 0o755);
  vi.stubEnv("RULEFOLD_BROWSER", launcher);
  const { build } = site({ "a.md": "# Arms\n\nAxes." });
  return { computer, name, launcher, prints: async () => (await build(...BOOKLET)).printed };
}

test.runIf(process.platform === "linux")("a new browser or a newly installed font means printing again", async () => {
  const { computer, launcher, prints } = launchedByScript(() => ({ "fonts/old/.keep": "" }));
  vi.stubEnv("XDG_DATA_HOME", computer);
  expect([await prints(), await prints()]).toEqual([true, false]);
  appendFileSync(launcher, "# The next version.\n");
  expect(await prints()).toBe(true);
  writeFileSync(join(computer, "fonts/old/new.ttf"), fontBytes({ family: "Source Code Pro", weight: 400 }));
  expect(await prints()).toBe(true);
});

test.runIf(process.platform === "linux")("so does a snap's new revision, behind the same launcher", async () => {
  const { computer, name, prints } = launchedByScript((snap) => ({ [`${snap}/1/.keep`]: "", [`${snap}/2/.keep`]: "" }));
  const current = join(computer, name, "current");
  symlinkSync("1", current);
  expect([await prints(), await prints()]).toEqual([true, false]);
  unlinkSync(current);
  symlinkSync("2", current);
  expect([await prints(), await prints()]).toEqual([true, false]);
});
