import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../src/load/open.ts";
import { evaluate, folderOf, orThrow } from "../support/campaign.ts";
import { messagesOf, rule } from "../support/rules.ts";

const sourceOf = (path) => orThrow((report) => openProject(path, report)).source;
const fileOf = (text) => join(folderOf({ "notes.md": text }), "notes.md");

test("a folder of Markdown is read in natural order, without its hidden files", () => {
  const folder = folderOf({ "10 end.md": "End", "2 start.md": "Start", ".trash/old.md": "Old", "map.png": "" });
  expect(sourceOf(folder).passages.map(({ file }) => basename(file.path))).toEqual(["2 start.md", "10 end.md"]);
});

test("another program's front matter leaves a file plain", () => {
  expect(sourceOf(fileOf(rule("layout: post\ngame: Some other game\nnotes: later", "Text"))).kind).toBe("plain");
});

test("a file that has only inputs, a table or options is a rule", () => {
  expect(evaluate(fileOf(rule("inputs: { luck: 4 }")), "luck")).toBe("4");
  const folder = folderOf({ "a.md": rule("tables: { foes: foes.csv }"), "foes.csv": "name,hp\norc,5" });
  expect(evaluate(join(folder, "a.md"), 'foes["orc"].hp')).toBe("5");
  expect(messagesOf(fileOf(rule("options: { race: [Moth] }")))).toEqual([expect.stringContaining('"race"')]);
});

test("among another program's keys, those are ours only if the text has something to work out", () => {
  const front = "layout: post\ninputs: { luck: 4 }";
  expect(sourceOf(fileOf(rule(front, "Text"))).kind).toBe("plain");
  expect(messagesOf(fileOf(rule(front, "`{luck}`")))).toEqual([expect.stringContaining('unknown key "layout"')]);
});

test("a lone rule is a campaign, over the game that it names", () => {
  expect(evaluate(fileOf(rule("define: { x: 3 }")), "x")).toBe("3");
  expect(evaluate(fileOf(rule("game: d20-srd\nadd: { str_mod: 1 }")), "str_mod", { str: 14 })).toBe("3");
});

test("what cannot be read says why", () => {
  const folder = folderOf({ "rules.xlsx": "PK\x03\x04\0\0\0\0", "empty/map.png": "" });
  expect(messagesOf(join(folder, "rules.xlsx"))).toEqual([expect.stringContaining("is not a text file")]);
  expect(messagesOf(join(folder, "empty"))).toEqual([expect.stringContaining("no campaign.yaml and no Markdown")]);
  expect(messagesOf(join(folder, "rules.xls"))).toEqual([expect.stringContaining('did you mean "rules.xlsx"')]);
});
