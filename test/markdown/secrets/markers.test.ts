import { expect, test } from "vitest";
import { treeFor } from "../../../src/markdown/secrets/edition.ts";
import { read, sketch } from "../../support/dialects.ts";
import { sample } from "../../support/sample.ts";
import { MARKED, NEARLY_MARKED } from "./samples.ts";

const count = (text, word) => text.split(word).length - 1;

function editions(sample) {
  const text = `Open\n\n${sample}\n\nOpen\n`;
  const { tree, messages } = read(text);
  const [players, gm] = ["players", "gm"].map((audience) => treeFor(audience, { file: { path: "a.md", text }, tree }));
  // A footnote is printed only where it is called.
  players.children = players.children.filter(({ type }) => type !== "footnoteDefinition");
  return { text, players: sketch(players), gm: sketch(gm), doubts: messages.filter((each) => /secret/.test(each)) };
}

test.each([...MARKED.map((each) => [each, 0]), ...NEARLY_MARKED.map((each) => [each, 1])])(
  "%j is the GM's alone, with %i warnings",
  (sample, warnings) => {
    const { text, players, gm, doubts } = editions(sample);
    expect(players).not.toContain("ZQ");
    expect(count(players, "Open")).toBe(count(text, "Open"));
    if (!sample.startsWith("%%")) expect(count(gm, "ZQ")).toBe(count(text, "ZQ"));
    expect(doubts).toHaveLength(warnings);
  },
);

test("a marker with a colon does not turn the boxes after it into links", () => {
  expect(editions("> [!gm]: Ambush\n\n> [!gm]\n> ZQ")).toMatchObject({
    players: "p(Open) p(Open)",
    gm: "p(Open) box:gm(p(Ambush)) box:gm(p(ZQ)) p(Open)",
    doubts: ["3 maybe-secret"],
  });
});

test("a secret cell leaves its neighbours in their columns", () => {
  expect(editions('| A | B |\n| - | - |\n| <span class="gm">ZQ</span> | 2 |').players).toContain("tr(td() td(2))");
});

test.each([
  "Write `> [!gm]` to start a box.",
  "```md\n> [!gm]\n> An example.\n```",
  "> GM: You see a door.",
  "[GM] You see a door.",
  "> [GM](https://example.com/gm) advice",
  "![Secret](door.png)",
  "> [!note] Secret doors\n> Search for them.",
  "## Secrets\n\nEveryone has one.",
  "## Advice for the GM\n\nBe fair.",
  "<!-- GM -->\n\nBe fair.",
  "> **GM note:** I added this for speed.",
  "The GM only rolls for monsters.",
  "{% if site.long %}More.{% endif %}",
  "- [x] Hidden",
])("%j is for everyone", (sample) => {
  const { players, gm, doubts } = editions(sample);
  expect([players, doubts]).toEqual([gm, []]);
});

test("no way of marking is undone by another in the same file", () => {
  const all = [...MARKED, ...NEARLY_MARKED];
  for (const [at, first] of all.entries())
    for (const second of sample(all, 8, String(at))) {
      const { text, players } = editions(`${first}\n\nOpen\n\n${second.replaceAll("^a", "^b")}`);
      expect.soft(players, text).not.toContain("ZQ");
    }
});
