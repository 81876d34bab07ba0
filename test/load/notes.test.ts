import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { Report } from "../../src/diagnostics/report.ts";
import { plainBook } from "../../src/documents/booklet/plain-book.ts";
import { openProject } from "../../src/load/open.ts";
import { folderOf } from "../support/campaign.ts";
import { sketch } from "../support/dialects.ts";

function open(files, name = "") {
  const report = new Report();
  const source = openProject(join(folderOf(files), name), report)?.source;
  const passages = source?.passages ?? source?.campaign.rules.map(({ passage }) => passage) ?? [];
  return {
    book: plainBook(passages, "Notes"),
    printed: passages.map(({ file, tree }) => `${basename(file.path)}: ${sketch(tree)}`),
    messages: report.diagnostics.map(
      ({ place, severity, code }) => `${place ? `${basename(place.file.path)}:${place.line} ` : ""}${severity} ${code}`,
    ),
  };
}

test("an embedded note is printed once, under its title, and links follow it", () => {
  const { printed } = open({
    "a.md": "## Foes\nSee [[b]].\n\n![[old moth]]",
    "b.md": "[[Old Moth]]",
    "x/Old Moth.md": "Tiny ![m](m.png)",
  });
  expect(printed).toEqual([
    "a.md: h2(Foes) p(See link[b.md](b).) h3(Old Moth) p(Tiny image[x/m.png](m))",
    "b.md: p(link[a.md#old-moth](Old Moth))",
  ]);
});

test("a heading or a block is embedded, and the rest of its note is kept", () => {
  const { printed } = open({
    "a.md": "![[v/b#Two]]\n\n![[b#^id]]",
    "b.md": "# One\nKept\n# Two\nSecond\n# Three\nThird ^id",
  });
  expect(printed).toEqual(["a.md: h2(Two) p(Second) p(Third)", "b.md: h1(One) p(Kept) h1(Three)"]);
});

test("a block from a secret stays secret", () => {
  expect(open({ "a.md": "![[b#^id]]", "b.md": "> [!gm]\n> Plot ^id" }).printed[0]).toBe("a.md: box:gm(p(Plot))");
});

test("absent notes, absent headings and cycles are warnings at their lines", () => {
  const { messages, printed } = open({ "a.md": "A\n\n![[b]]\n\n![[gone]]\n\n![[b#No]]", "b.md": "# B\n\n![[a]]" });
  expect(messages.sort()).toEqual([
    "a.md:5 warning missing-note",
    "a.md:7 warning missing-note",
    "b.md:3 warning embed-cycle",
  ]);
  expect(printed).toEqual(["a.md: p(A) h2(B) p(a) p(gone) p(b › No)"]);
});

test("embeds stop at a depth", () => {
  const files = Object.fromEntries(
    Array.from({ length: 13 }, (_, at) => [`${at}.md`, at < 12 ? `![[${at + 1}]]` : "End"]),
  );
  expect(open(files).messages).toEqual(["10.md:1 warning limit"]);
});

test("nothing is embedded from outside the folder", () => {
  expect(open({ "in/a.md": "![[../b]]", "b.md": "Private" }, "in").printed).toEqual(["a.md: p(b)"]);
});

test("a fault in embedded text is reported in its own file", () => {
  const { messages } = open({ "a.md": "![[b]]", "b.md": "Roll.\n\n| d4 | x |\n|-|-|\n| 1 | a |\n| 3-4 | b |" });
  expect(messages).toEqual(["b.md:6 warning table-gap"]);
});

test("a rule may embed, and the live values that it gains are checked", () => {
  const files = { "a.md": "---\ndefine: { x: 3 }\n---\n![[b]]", "b.md": "It is\n`{x}` or `{nonesuch}`." };
  expect(open(files, "a.md").messages).toEqual([expect.stringMatching(/^b\.md:2 error/)]);
});

test.each(["", "a.md"])("what only looks like a rule stops nothing in plain notes: %j", (name) => {
  const text = "---\ntitle: [\n---\n`{x}`\n\n```table\n: :\n```\n\n| a |\n|-|\n| 1 | 2 |";
  expect(open({ "a.md": text }, name).messages).toEqual(["a.md:10 warning table-corner"]);
});

test("a folder's order, chapters and titles", () => {
  const { book, messages } = open({
    "LICENSE.md": "Free",
    "README.md": "# The Marsh\nHello",
    "02_folk/10_eels.md": "Eels",
    "02_folk/2_hags.md": "Hags",
    "z.md": "---\nnav_order: 1\ntitle: First\n---\nZ",
    "_site/a.md": "Built",
    "Templates/npc.md": "{{title}}",
  });
  const outline = book.chapters.map(({ title, passages }) =>
    [title, ...passages.map(({ tree }) => sketch(tree))].join(" "),
  );
  expect(outline).toEqual([
    "The Marsh p(Hello)",
    "First p(Z)",
    "Folk h2(Hags) p(Hags) h2(Eels) p(Eels)",
    "LICENSE p(Free)",
  ]);
  expect(messages).toEqual(["warning folder-left-out"]);
});

test.each([
  [
    "es",
    "Los personajes que caen al agua con armadura deben superar una tirada de salvación o se hunden hasta el fondo.",
  ],
  ["ru", "Персонажи, упавшие в воду в доспехах, должны пройти проверку силы, иначе они тонут."],
  ["de", "Wer in einer Rüstung ins Wasser fällt, muss einen Rettungswurf bestehen oder sinkt sofort auf den Grund."],
  [
    "en",
    "Goblin: AC 6, HD 1, morale 7. Orc: AC 6, HD 1, morale 8. Ogre: AC 5, HD 4, club 1d10, morale 10. Troll regenerates.",
  ],
  ["fr", "---\nlanguage: French\n---\nOui"],
])("the language is %s", (language, text) => {
  expect(open({ "a.md": text }).book.language).toBe(language);
});

test("embeds that multiply are stopped", () => {
  const files = Object.fromEntries(
    [0, 1, 2, 3, 4].map((at) => [`${at}.md`, at < 4 ? `![[${at + 1}]]\n\n`.repeat(20) : "Eel"]),
  );
  const { printed, messages } = open(files);
  expect(printed.join().split("Eel").length).toBeLessThan(5000);
  expect(messages).toContainEqual(expect.stringContaining("warning limit"));
});

test("a rule left above the first heading is not a chapter", () => {
  expect(open({ "a.md": "[TOC]\n\n---\n\n## A\n\n## B" }).book.chapters.map(({ title }) => title)).toEqual(["A", "B"]);
});
