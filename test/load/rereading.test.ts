import { renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { Report } from "../../src/diagnostics/report.ts";
import { bookOf } from "../../src/documents/booklet/book.ts";
import { bookletViewOf } from "../../src/documents/booklet/view.ts";
import { openProject, projectReader } from "../../src/load/open.ts";
import { folderOf, orThrow } from "../support/campaign.ts";

const NOTES = {
  "a.md": "# Arms\n\n| d6 | Weapon |\n| - | - |\n| 1-2 | Axe |\n| 4-6 | Bow |\n\nSharp.[^1]\n\n[^1]: Mostly.",
  "b.md": "# Beasts\n\nSee [[Moth]] and [the moth](moth.md).\n\n> [!gm]\n> They bite.",
  "c.md": "# Caves\n\n![[moth]]",
  "d.md": "# Doors\n\nStuck.",
  "moth.md": "## Wings\n\nDusty.",
};

const CAMPAIGN = {
  "campaign.yaml": "format: 1\ngame: classic-bx\nrules: [./luck.md]\nchapters: [./a.md, ./d.md]",
  "luck.md": "---\ndefine: { luck: 3 }\n---\n# Luck\n\nYou have `{luck}`.",
  "a.md": NOTES["a.md"],
  "d.md": "# Doors\n\nA lucky `{luck + 1}` opens one.",
};

function passagesOf({ source }) {
  return source.passages ?? [...source.campaign.rules, ...source.campaign.chapters].map(({ passage }) => passage);
}

function freeze(value) {
  if (typeof value === "object" && value && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(freeze);
}

/** What a reading prints and says. Its trees are frozen first, so that whatever would change one throws. */
function outcomeOf(read) {
  const report = new Report();
  const project = read(report);
  if (project) for (const { tree } of passagesOf(project)) freeze(tree);
  const book = project && bookOf(project, report);
  const editions = book && ["players", "gm"].map((edition) => bookletViewOf(book, edition, report));
  return { editions, messages: report.diagnostics };
}

test.each([
  ["notes", NOTES, ["a.md"]],
  ["a campaign", CAMPAIGN, ["luck.md", "a.md"]],
])("after an edit to %s, the other files' trees are the same objects", (_, files, untouched) => {
  const folder = folderOf(files);
  const read = projectReader(folder);
  const before = passagesOf(orThrow(read));
  writeFileSync(join(folder, "d.md"), "# Doors\n\nLocked.");
  const same = passagesOf(orThrow(read)).filter((passage) => before.includes(passage));
  expect(same.map(({ file }) => basename(file.path))).toEqual(untouched);
});

test("a reading that fails loses nothing for the next", () => {
  const folder = folderOf(CAMPAIGN);
  const read = projectReader(folder);
  const before = orThrow(read);
  writeFileSync(join(folder, "campaign.yaml"), "format: [");
  expect(read(new Report())).toBeUndefined();
  writeFileSync(join(folder, "campaign.yaml"), CAMPAIGN["campaign.yaml"]);
  const after = orThrow(read);
  expect(passagesOf(after)[0]).toBe(passagesOf(before)[0]);
  expect(after.source.campaign.game).toBe(before.source.campaign.game);
});

const write = (name, text) => (folder) => writeFileSync(join(folder, name), text);

test.each([
  [
    "notes",
    NOTES,
    [
      write("moth.md", "## Wings\n\nBright."),
      write("c.md", "# Caves\n\nEmpty."),
      write("d.md", "# Doors\n\n![[moth]]"),
      (folder) => renameSync(join(folder, "moth.md"), join(folder, "gnat.md")),
      write("moth.md", "## Legs"),
      (folder) => rmSync(join(folder, "a.md")),
    ],
  ],
  [
    "a campaign",
    CAMPAIGN,
    [
      write("luck.md", CAMPAIGN["luck.md"].replace("3", "4")),
      write("d.md", "# Doors\n\n`{lcuk}`"),
      write("d.md", "# Doors\n\n`{luck * 2}`"),
      write("campaign.yaml", CAMPAIGN["campaign.yaml"].replace("./d.md", "./d.md, ./d.md")),
      write("a.md", "# Arms"),
    ],
  ],
])("after each edit to %s, reading again gives what reading afresh gives", (_, files, edits) => {
  const folder = folderOf(files);
  const read = projectReader(folder);
  let last = outcomeOf(read);
  expect(last.messages).not.toEqual([]);
  for (const edit of edits) {
    edit(folder);
    const again = outcomeOf(read);
    expect(again).toEqual(outcomeOf((report) => openProject(folder, report)));
    expect(again).not.toEqual(last);
    last = again;
  }
});
