import { mkdirSync, renameSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { watch } from "chokidar";
import { expect, onTestFinished, test, vi } from "vitest";
import { download } from "../../src/preview/download.ts";
import { LiveBuild } from "../../src/preview/live-build.ts";
import type { View } from "../../src/preview/protocol.ts";
import { readPdf } from "../support/pdf.ts";
import { folderOf, until } from "../support/preview.ts";

vi.mock("chokidar", { spy: true });

async function previewOf(files: Record<string, string>, source = ".") {
  const folder = folderOf(files);
  const at = (name: string): string => join(folder, name);
  const write = (name: string, text: string): void => {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), text);
  };
  const views: View[] = [];
  const build = new LiveBuild(at(source), {});
  onTestFinished(() => build.close());
  build.subscribe("booklet", (view) => views.push(view));
  await until(() => !views.at(-1).isBusy);
  /** With no prompting, the preview must come to rest with these words on its pages or in an error. */
  const shows = (words: string) =>
    until(async () => {
      const { isBusy, messages } = views.at(-1);
      if (isBusy) return false;
      if (messages.errors > 0) return messages.shown[0].text.includes(words);
      return (await readPdf(build.file("booklet.pdf"))).text.includes(words);
    });
  const downloaded = () => download(build, "booklet.pdf", new AbortController().signal);
  return { at, write, views, build, shows, downloaded };
}

const picture = (word: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40"><text y="20">${word}</text></svg>`;

test("follows notes that are saved by rename or added, with one watch for the whole folder", async () => {
  vi.mocked(watch).mockClear();
  const { at, write, shows } = await previewOf({ "a/a.md": "# Keep\n\nOwls." });
  write("a/a.md.tmp", "# Keep\n\nBats.");
  renameSync(at("a/a.md.tmp"), at("a/a.md"));
  await shows("Bats.");
  write("b/c/d.md", "# Cave\n\nMoths.");
  await shows("Moths.");
  expect(vi.mocked(watch).mock.calls.map(([, options]) => options.depth)).toEqual([undefined]);
});

test("output, hidden files and an editor's spare copies start no work", async () => {
  const { write, views, build } = await previewOf({ "a.md": "# Keep\n\nOwls." });
  const before = views.length;
  for (const name of ["output/x/booklet.pdf", "output/x/characters.html", ".git/b.md", "a.md~", ".a.md.swp", "log"])
    write(name, "changed");
  build.checkSource();
  expect(views).toHaveLength(before);
});

test("follows whatever is printed: any ending, hidden or deep, missing at first, or behind a link", async () => {
  const deep = ".art/a/b/c/map.drawing";
  const { at, write, shows } = await previewOf({ "a.md": `# Keep\n\n![Map](${deep})` }, "a.md");
  for (const word of ["Moat", "Gate"]) {
    write(deep, picture(word));
    await shows(word);
  }
  if (process.platform === "win32") return;
  write(".one/x", picture("Well"));
  write(".two/x", picture("Barn"));
  for (const [target, word] of Object.entries({ ".one/x": "Well", ".two/x": "Barn" })) {
    unlinkSync(at(deep));
    symlinkSync(at(target), at(deep));
    await shows(word);
  }
  write(".two/x", picture("Mill"));
  await shows("Mill");
});

test("follows the campaigns that one extends, though missing or replaced", async () => {
  const { at, write, shows } = await previewOf({ "own/campaign.yaml": "format: 1\nextends: ../far/parent\n" }, "own");
  await shows("unknown campaign");
  const makeParent = (words: string): void => {
    write("far/parent/.rules/a.md", `---\nname: Beasts\n---\n${words}`);
    write("far/parent/campaign.yaml", "format: 1\nrules: [./.rules/a.md]");
  };
  makeParent("Owls.");
  await shows("Owls.");
  renameSync(at("far"), at("old"));
  makeParent("Bats.");
  await shows("Bats.");
  write("far/parent/.rules/a.md", "---\nname: Beasts\n---\nMoths.");
  await shows("Moths.");
});

const CAMPAIGN = { "campaign.yaml": "format: 1\nchapters: [./a.md]", "a.md": "# Keep\n\nOwls." };

test("an emptied or deleted campaign.yaml is an error until it is back", async () => {
  const { at, write, shows } = await previewOf(CAMPAIGN);
  write("campaign.yaml", "");
  await shows("is empty");
  rmSync(at("campaign.yaml"));
  await shows("is no longer there");
  write("campaign.yml", CAMPAIGN["campaign.yaml"]);
  await shows("Owls.");
});

test("a download has an edit that was saved a moment before, and is refused if that has an error", async () => {
  const { write, downloaded } = await previewOf(CAMPAIGN);
  const text = async (): Promise<string> => (await readPdf((await downloaded()).contents)).text;
  write("a.md", "# Keep\n\nBats. ![Map](map.svg)");
  expect(await text()).toContain("Bats.");
  write("map.svg", picture("Moat"));
  expect(await text()).toContain("Moat");
  write("campaign.yaml", "chapters: [");
  expect(await downloaded()).toEqual({ status: 409, why: expect.stringContaining("error") });
});
