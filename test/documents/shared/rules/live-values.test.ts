import { toString as textOf } from "mdast-util-to-string";
import { expect, test } from "vitest";
import { filledText } from "../../../../src/documents/shared/rules/figures.ts";
import { workedNodes } from "../../../../src/documents/shared/rules/worked-nodes.ts";
import { fill } from "../../../../src/engine/analysis/live.ts";
import { activeNotes, unmetRequirements } from "../../../../src/engine/character/remarks.ts";
import { Scope } from "../../../../src/engine/character/scope.ts";
import { openProject } from "../../../../src/load/open.ts";
import { orThrow } from "../../../support/campaign.ts";
import { run } from "../../../support/cli.ts";
import { campaignOf, fence, rule } from "../../../support/rules.ts";

const VALUES = `
inputs:
  luck: { default: 1 }
define:
  odds: { formula: chance(d20 <= 6 + luck), format: chance }
  edge: { formula: 2, format: signed }
  pace: { formula: 30, format: feet }
  share: { formula: 5, format: percent }
  best: maximum(open_ended(d4))
  twice: best * 2`;

const CUT = "(open-ended dice cut off at a depth of 3 further rolls)";
const NOTE = "Open-ended dice are followed to a depth of 3 further rolls, and cut off there.";

const open = (body, more = "") =>
  orThrow((report) => openProject(campaignOf({ "a.md": rule(VALUES + more, body) }), report));
const nodesOf = (body) => [...open(body).worked.values()].flatMap((worked) => workedNodes(worked));

test.each([
  ["`{odds}`, `{edge}`, `{pace}` and `{share}`", "35%|+2|30 ft|5%"],
  ["`{given(odds, luck = 4)}` `{if(luck > 0, edge, 0)}` `{edge + 1}` `{text(edge)}`", "50%|+2|3|2"],
  ["+`{edge}`, d6 + `{edge}`, `{share}`%, **`{pace}`** feet, a `{pace}`-foot cone, `{pace}`\nft", "2|2|5|30|30|30"],
  ["- `{edge}` to hit\n+ `{edge}` to harm", "+2|+2"],
  ["`{percent(chance(open_ended(d4) > 16), 2)}` `{mean(open_ended(d4))}`", "0.39%|10/3"],
  ["`{chance(max(open_ended(d8), open_ended(d6)) >= 4)}` `{maximum(min(open_ended(d4), 50))}`", "13/16|50"],
  ["`{best}` `{twice}` `{best}` `{edge}`", `16 ${CUT}|32 ${CUT}|16 ${CUT}|+2`],
  ["`{mean(open_ended(d4, 3))}`", `425/128 ${CUT}`],
])("%j prints %s", (body, printed) => {
  expect(
    nodesOf(body)
      .map((node) => textOf(node))
      .join("|"),
  ).toBe(printed);
});

test("summaries, notes and messages keep formats, and say what is cut off", () => {
  const words = JSON.stringify("{odds} at {edge} or +{edge}; {twice}");
  const { ruleset } = open(
    "",
    `\nsummary: ${words}\nnotes: [${words}]\nrequires: [{ that: luck > 1, message: ${words} }]`,
  );
  const scope = Scope.assuming(ruleset);
  const summary = orThrow((report) => fill(scope, ruleset.selection.rules[0].summary, report));
  expect([filledText(summary), activeNotes(scope, "gm")[0].text, unmetRequirements(scope)[0].message]).toEqual(
    Array(3).fill(`35% at +2 or +2; 32 ${CUT}`),
  );
});

test.each([
  ["expect: { odds: 35%, twice: 32 }", `Result: Odds 35%; Twice 32 ${CUT}.`],
  ["expect: { twice: 32 }\ntext: At {edge}, {twice}.", `At +2, 32 ${CUT}.`],
])("the example %j prints %s", (example, printed) => {
  expect(textOf(nodesOf(fence("example", example)))).toBe(printed);
});

test.each([
  ["table", "rows: luck = 1..2\ncolumns: { a: twice + luck }", NOTE],
  ["table", "rows: luck = 1..2\ncolumns: { a: 'chance(open_ended(d4) > luck * 20)' }", undefined],
  ["odds", "of: open_ended(d4)", NOTE],
  ["odds", "of: twice + d4", NOTE],
  ["odds", "of: open_ended(d4) + luck\nover: luck = 1..2", undefined],
])("the %s fence %j has the note %s", (kind, text, note) => {
  expect(nodesOf(fence(kind, text))[0].data.note).toBe(note);
});

test("odds that are the same only as far as they were followed are not called exact", () => {
  const claim = "of: { a: open_ended(d4) + luck, b: luck + open_ended(d4) }\nsame: yes\nfor_each: [luck = 1..2]";
  expect(textOf(nodesOf(fence("odds", claim)))).toBe(`These odds are the same in all 2 cases. ${NOTE}`);
});

test("the commands say what is cut off", async () => {
  const source = campaignOf({ "a.md": rule(VALUES, fence("table", "id: t\nrows: luck = [1]\ncolumns: { a: best }")) });
  expect(await run("eval", source, "twice")).toMatchObject({ stdout: "32\n", stderr: `${NOTE}\n` });
  expect((await run("table", source, "t")).stdout).toContain(NOTE);
  const json = async (formula) => JSON.parse((await run("odds", source, formula, "--json")).stdout);
  expect(await json("open_ended(d4)")).toMatchObject({ mean: "10/3", depth: 3 });
  expect(await json("open_ended(d4, 1)")).toMatchObject({ mean: "25/8", depth: 1 });
  expect(await json("open_ended(d4) > 16")).toEqual({ mean: "1/256", outcomes: { no: "255/256", yes: "1/256" } });
});

test("a list of changes says what is cut off", async () => {
  const version = (dice) =>
    campaignOf(
      {
        "a.md": rule(
          `replace: { hit_die: "${dice}" }`,
          fence("table", "id: t\nrows: level = [1]\ncolumns: { a: maximum(hit_die) }"),
        ),
      },
      "game: classic-bx",
    );
  const { stdout } = await run("diff", version("d4"), version("open_ended(d4, 3)"));
  expect(
    stdout
      .split("\n")
      .filter((line) => line.includes(CUT))
      .join("\n"),
  ).toMatch(/^(?=.*mean hit points)(?=.*4 (?:→|to) 16)/s);
});
