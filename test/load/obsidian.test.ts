import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Report } from "../../src/diagnostics/report.ts";
import { projectReader } from "../../src/load/open.ts";
import { folderOf } from "../support/campaign.ts";
import { sketch } from "../support/dialects.ts";
import { readNotes } from "../support/notes.ts";

const APP = ".obsidian/app.json";
const STRICT = '{ "strictLineBreaks": true }';
const WRAPPED = "The ferry leaves when the bell has rung three times and\nnot a moment sooner.";

describe("line breaks", () => {
  test.each([
    ["are kept by default", { [APP]: "{}" }, "", "p(eels⏎reeds)", []],
    ["are kept with no settings saved", { ".obsidian/other.json": "" }, "", "p(eels⏎reeds)", []],
    ["are kept in a note built alone", { [APP]: "{}" }, "a.md", "p(eels⏎reeds)", []],
    ["are joined if strict", { [APP]: STRICT }, "", "p(eels\nreeds)", []],
    [
      "are kept if the settings are damaged",
      { [APP]: '{ "strict' },
      "",
      "p(eels⏎reeds)",
      ["app.json:1 unread-settings"],
    ],
    ["are joined outside a vault", {}, "", "p(eels\nreeds)", []],
  ])("%s", (_name, files, name, gm, messages) => {
    expect(readNotes({ ...files, "a.md": "eels\nreeds" }, name)).toMatchObject({ gm, messages });
  });

  test("are kept in emphasis and in long lines, and never doubled", () => {
    expect(readNotes({ [APP]: "{}", "a.md": `*a\nb*<br>\n${WRAPPED}` }).gm).toBe(
      `p(i(a⏎b)<br>\n${WRAPPED.replace("\n", "⏎")})`,
    );
  });

  test("settings above the source are not opened, and only wrapped text is joined", () => {
    expect(readNotes({ [APP]: "{ damaged", "in/a.md": `eels\nreeds\n\n${WRAPPED}` }, "in")).toMatchObject({
      gm: `p(eels⏎reeds) p(${WRAPPED})`,
      messages: [],
    });
  });

  test("a vault inside the folder has its own settings and its tags", () => {
    expect(readNotes({ "a.md": "a\n#b c", [`v/${APP}`]: "{}", "v/b.md": "a\nb #c" }).gm).toBe("p(a\n#b c) / p(a⏎b c)");
  });
});

test.each([
  ["a vault's setting", { [APP]: "{}", "a.md": "a\nb" }, APP, STRICT, "p(a\nb)"],
  ["an include", { "_includes/b.md": "Old", "a.md": "{% include b.md %}" }, "_includes/b.md", "New", "p(New)"],
  ["a site's value", { "_config.yml": "x: Old", "a.md": "{{ site.x }}" }, "_config.yml", "x: New", "p(New)"],
])("reading again follows a change to %s", (_name, files, path, text, expected) => {
  const folder = folderOf(files);
  const read = projectReader(folder);
  const printed = (): string => sketch(read(new Report()).source.passages[0].tree);
  expect(printed()).not.toBe(expected);
  writeFileSync(join(folder, path), text);
  expect(printed()).toBe(expected);
});

describe("headings with comments", () => {
  const knacks =
    "## Knacks\nThere are many more of these than anyone has counted.\n### %%Wade%%\nYou wade.\n### Dive %%old%%\nYou dive.";
  test.each([
    ["![[b#Wade]]", /^p\(You wade\.<a[^)]*\) \//],
    ["![[b#%%Wade%%]]", /^p\(You wade\.<a[^)]*\) \//],
    ["So: ![[b#Wade]]", /^p\(So: You wade\./],
    ["![[b#Dive]]", /^h2\(Dive.*\) p\(You dive\.\) \//],
    ["![[b#Dive old]]", /^h2\(Dive.*\) p\(You dive\.\) \//],
    ["[[b#Wade|a]] [[b#Dive old|b]] [[b#Dive|c]]", /^p\(link/],
  ])("%s", (text, printed) => {
    const { gm, messages } = readNotes({ "a.md": text, "b.md": knacks });
    expect([gm, messages]).toEqual([expect.stringMatching(printed), []]);
    expect(gm.replace(/<a id[^>]*>|link\[.*?\]/g, "")).not.toMatch(/Wade|old/);
  });

  test("a section of the GM's stays so", () => {
    const { gm, players } = readNotes({
      "a.md": "![[b#Plot]]",
      "b.md": "<!-- gm -->\n\n## %%Plot%%\nZQ\n\n<!-- /gm -->",
    });
    expect([gm.split(" / ")[0].includes("ZQ"), players.includes("ZQ")]).toEqual([true, false]);
  });
});

describe("drawings", () => {
  const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"></svg>';
  const drawing = (more = "", notes = ""): string =>
    `---\nexcalidraw-plugin: raw\n${more}---\n==Switch to the Excalidraw view== to see it.\n\n${notes}\n# Excalidraw Data\n## Text Elements\nWeir ^a1b2c3d4\n`;

  test.each([
    ["![[Weir.excalidraw|300]]", "art/Weir.excalidraw.md", "art/Weir.excalidraw.svg", ""],
    [
      "![[Weir.excalidraw.md#^frame=x|The dam|200]]",
      "art/Weir.excalidraw.md",
      "art/Weir.excalidraw.light.svg",
      "The dam",
    ],
    ["![](art/Weir.excalidraw.md)", "art/Weir.excalidraw.md", "art/Weir.svg", ""],
    ["![[Weir]]", "Weir.md", "Weir.svg", ""],
    ["![[Weir.excalidraw]]", "Weir.excalidraw", "Weir.svg", ""],
    ["![[Weir.canvas]]", "art/Weir.canvas", "art/Weir.svg", ""],
  ])("%s prints the exported picture", (embed, path, picture, alt) => {
    const { gm, messages, book } = readNotes({ "a.md": embed, [path]: drawing(), [picture]: SVG });
    expect([gm, messages, book.pictures.size]).toEqual([`p(image[${picture}](${alt}))`, [], 1]);
  });

  test("with no picture, its name is printed, with a warning", () => {
    const files = {
      "a.md": "![[Weir.excalidraw]]\n\n![[Map.canvas]]",
      "Weir.excalidraw.md": drawing(),
      "Map.canvas": "{}",
    };
    expect(readNotes(files)).toMatchObject({
      gm: "p(Weir) p(Map)",
      messages: ["a.md:1 missing-image", "a.md:3 missing-image"],
    });
  });

  test("one that is not embedded prints only the notes on its back", () => {
    expect(readNotes({ "a.md": drawing("", "It leaks."), "b.md": drawing() })).toMatchObject({
      gm: "p(It leaks.)",
      messages: ["a.md:1 drawing-left-out", "b.md:1 drawing-left-out"],
    });
  });

  test.each([
    ["![[Weir.excalidraw]]", { "Weir.excalidraw.md": drawing("audience: gm\n"), "Weir.excalidraw.svg": SVG }],
    ["![[Weir.canvas]]", { "GM only/Weir.canvas": "{}", "GM only/Weir.svg": SVG }],
    ["![[Weir.canvas]]", { "Weir.canvas": "{}", "Weir.svg": SVG, "b.md": "---\naudience: gm\n---\n![[Weir.svg]]" }],
    ["> [!gm]\n> ![[Weir.canvas]]", { "Weir.canvas": "{}", "Weir.svg": SVG }],
  ])("the GM's picture is kept from the players: %#", (embed, files) => {
    const { gm, players } = readNotes({ "a.md": `Open.\n\n${embed}`, ...files });
    expect([gm.split(" / ")[0].includes("image"), players]).toEqual([true, "p(Open.)"]);
  });
});
