import { expect, test } from "vitest";
import { Report } from "../../src/diagnostics/report.ts";
import { bookOf } from "../../src/documents/booklet/book.ts";
import { coverFor } from "../../src/documents/booklet/edition.ts";
import { bookletViewOf } from "../../src/documents/booklet/view.ts";
import { openProject } from "../../src/load/open.ts";
import { folderOf } from "../support/campaign.ts";

const GM = "---\naudience: gm\n---\n";
const picture = (id) => `<svg xmlns="http://www.w3.org/2000/svg" id="${id}" width="9" height="9"/>`;

/** Each edition's titles and words, with the id of each picture in its place. */
function open(files) {
  const report = new Report();
  const book = bookOf(openProject(folderOf(files), report), report);
  const [players, gm] = ["players", "gm"].map((edition) => {
    const { title, author, chapters } = bookletViewOf(coverFor(edition, book), edition, new Report());
    return [title, author, ...chapters.flatMap((chapter) => [chapter.title, chapter.html])]
      .join(" ")
      .replace(/base64,([^"]+)/g, (_, data) => `picture:${/id="(\w+)"/.exec(atob(data))[1]}`);
  });
  return { players, gm, codes: report.diagnostics.map(({ code }) => code) };
}

test.each([
  [
    "a folder of the GM's notes",
    { "Town.md": "![](Handouts/map.svg)", "Lair/Keep.md": `${GM}Hush.`, "Lair/map.svg": picture("ZQ") },
  ],
  ["a folder named for the GM", { "Town.md": "![[map.svg]]", "GM only/art/map.svg": picture("ZQ") }],
  ["the GM's note", { "Town.md": "![](map.svg)", "Keep.md": `${GM}![](art/map.svg)`, "art/map.svg": picture("ZQ") }],
  ["the GM's box", { "Town.md": "![](old/map.svg)\n\n> [!gm]\n> ![](art/map.svg)", "art/map.svg": picture("ZQ") }],
  [
    "a note that no booklet has",
    {
      "campaign.yaml": "chapters: [./Town.md]",
      "Town.md": "![](map.svg)",
      "Keep.md": `${GM}![[map.svg]]`,
      "art/map.svg": picture("ZQ"),
    },
  ],
])("a guess at a picture finds none of %s", (_, files) => {
  const { players, codes } = open(files);
  expect(players).not.toContain("ZQ");
  expect(codes).toEqual(["missing-image"]);
});

test.each([
  ["its path", { "Town.md": "![](GM/map.svg)", "GM/map.svg": picture("open") }],
  [
    "a guess, past the GM's",
    { "Town.md": "![[map.svg]]", "GM/map.svg": picture("ZQ"), "Town/art/map.svg": picture("open") },
  ],
  [
    "a vault's name that the GM uses too",
    { "Town.md": "![[map.svg]]", "Keep.md": `${GM}![[map.svg]]`, "art/map.svg": picture("open") },
  ],
])("the players have a picture by %s", (_, files) => {
  const { players, codes } = open(files);
  expect([players.match(/picture:\w+/g), codes]).toEqual([["picture:open"], []]);
});

test("a guess at a note prefers the players' one, and never embeds the GM's", () => {
  const files = { "campaign.yaml": "chapters: [./Town.md]", "Town.md": "![[Handouts/Clue]]", "GM/Clue.md": "ZQ" };
  expect(open(files)).toMatchObject({ players: expect.not.stringContaining("ZQ"), codes: ["secret-guess"] });
  expect(open({ ...files, "Town/Old/Clue.md": "A boot." })).toMatchObject({
    players: expect.stringContaining("A boot."),
    codes: [],
  });
});

test("a secret note's title does not head the players' text that follows its embed", () => {
  const { players, gm } = open({ "Town.md": "Before.\n\n![[ZQ plot]]\n\nAfter.", "ZQ plot.md": `${GM}Hush.` });
  expect([players.includes("ZQ"), players.includes("After."), gm.includes("ZQ plot")]).toEqual([false, true, true]);
});

test.each([
  ["a GM's note", `${GM}![[Prices]]`, "", true, ["maybe-secret-note"]],
  ["a GM's box", "Town.\n\n> [!gm]\n> ![[Prices]]", "", false, ["maybe-secret-note"]],
  [
    "a GM's box, when it is for the players",
    "Town.\n\n> [!gm]\n> ![[Prices]]",
    "---\naudience: players\n---\n",
    true,
    [],
  ],
  ["a GM's note, when it is the GM's too", `${GM}![[Prices]]`, GM, false, []],
])("a note that is embedded only by %s", (_, host, opening, isPrinted, codes) => {
  const found = open({ "Prep.md": host, "Prices.md": `${opening}Ale costs 1 sp.`, "Well.md": "Deep." });
  expect([found.players.includes("Ale costs"), found.gm.includes("Ale costs"), found.codes]).toEqual([
    isPrinted,
    true,
    codes,
  ]);
});

test("a note in a folder called GM only is the GM's, with a warning", () => {
  const { players, gm, codes } = open({ "Town.md": "A town.", "GM only/Plot.md": "ZQ" });
  expect([players.includes("ZQ"), gm.includes("ZQ"), codes]).toEqual([false, true, ["maybe-secret-file"]]);
});

test("the GM's words in a sentence are labelled in the GM's booklet", () => {
  const { players, gm } = open({ "Inn.md": 'He is kind. <span class="gm">He steals.</span> Ale is cheap.' });
  expect(gm).toMatch(
    /He is kind\. <mark[^>]*><strong class="gm-label">For the GM <\/strong>.*He steals\..*<\/mark> Ale/,
  );
  expect(players).toContain("He is kind.  Ale is cheap.");
});

test("the players' cover has nothing from the GM's notes", () => {
  const signed = "---\naudience: gm\nauthor: ZQ\n---\n# ZQ\n\nHush.";
  for (const files of [
    { "a.md": signed },
    { "a.md": signed, "b.md": "Open." },
    { "index.md": "# ZQ\n\n> [!gm]\n> Hush.", "b.md": "Open." },
  ])
    expect(open(files).players).not.toContain("ZQ");
});

test.each([
  ["a list of links", "# Chest\n\nIron.\n\n## Contents\n\n- [[Ring]]\n\n## Trap\n\nNeedle.", /Contents.*Ring.*Trap/s],
  ["its own sections", "# Chest\n\nIron.\n\n## Contents\n\n### Ring\n\nGold.", /Contents.*Ring/s],
])("a section called Contents that has %s is kept", (_, text, kept) => {
  expect(open({ "Chest.md": text, "Ring.md": "A thing." }).players).toMatch(kept);
});

test("an index's list of the other notes gives way to the booklet's contents", () => {
  expect(
    open({ "README.md": "# Book\n\nHello.\n\n## Contents\n\n- [[Ring]]", "Ring.md": "A thing." }).players,
  ).not.toContain("Contents");
});

test("names that a site keeps for its machinery are notes anywhere else", () => {
  const files = {
    "Town.md": "A town.",
    "vendor/Smith.md": "Nails.",
    "SUMMARY.md": "So far.",
    "requirements.txt": "Strength 9.",
  };
  expect(open(files)).toMatchObject({ players: expect.stringMatching(/Strength 9.*So far.*Nails/s), codes: [] });
  const site = open({ ...files, Gemfile: "", "SUMMARY.md": "# Summary\n\n- [The town](Town.md)" });
  expect(site).toMatchObject({
    players: expect.not.stringMatching(/Strength|Summary|Nails/),
    codes: ["folder-left-out"],
  });
});
