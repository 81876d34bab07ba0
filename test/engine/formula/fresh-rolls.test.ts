import { expect, test } from "vitest";
import { chancesOf } from "../../../src/engine/analysis/odds/ask.ts";
import { withDepth } from "../../../src/engine/dice/cut-off.ts";
import { faceRoller, scriptedRoller, seededRoller } from "../../../src/engine/dice/roller.ts";
import { evaluate as workOut } from "../../../src/engine/formula/evaluate.ts";
import { parseFormula } from "../../../src/engine/formula/parse.ts";
import { toNumber } from "../../../src/engine/formula/value.ts";
import { evaluate, scopeOf } from "../../support/campaign.ts";
import { campaignOf, fence, messagesOf, rule } from "../../support/rules.ts";
import { BODY, FINITE, FRONT_MATTER, listed, OPEN_ENDED } from "./brute-force.ts";

const campaign = () => campaignOf({ "a.md": rule(FRONT_MATTER, BODY) });
const oddsIn = (scope, text) => chancesOf(scope, parseFormula(text), text, undefined);
const rolledIn = (scope, text, roller) => workOut(parseFormula(`roll(${text})`), scope.rolling(roller));
const rounded = (chances) =>
  [...chances].map(([result, chance]) => [result, Math.round(chance * 1e9 + 0.123)]).sort(([a], [b]) => a - b);
const weighed = (chances, weight) => [...chances].reduce((all, [result, chance]) => all + weight(result) * chance, 0);

test("exact odds, mean() and chance() are those of listing every way", () => {
  const scope = scopeOf(campaign());
  const samples = listed(FINITE, 400);
  expect(samples.length).toBeGreaterThan(300);
  for (const { text, chances } of samples) {
    const found = oddsIn(scope, text).outcomes.map(({ value, chance }) => [value, chance.toNumber()]);
    expect(rounded(found), text).toEqual(rounded(chances));
    expect(toNumber(workOut(parseFormula(`mean(${text})`), scope)), text).toBeCloseTo(weighed(chances, Number), 9);
    expect(toNumber(workOut(parseFormula(`chance(${text} > 2)`), scope)), text).toBeCloseTo(
      weighed(chances, (result) => Number(result > 2)),
      9,
    );
  }
});

/** Rolls a formula once for every run of faces that its dice can show. Undefined when there are too many. */
function chancesByRolling(scope, text) {
  const chances = new Map();
  let thrown = [];
  for (let runs = 0; runs < 100; runs++) {
    let at = 0;
    const face = (sides) => {
      thrown[at] ??= { face: 1, sides };
      return thrown[at++].face;
    };
    const result = rolledIn(scope, text, faceRoller(face));
    chances.set(result, (chances.get(result) ?? 0) + thrown.reduce((chance, { sides }) => chance / sides, 1));
    thrown = thrown.slice(0, thrown.findLastIndex(({ face, sides }) => face < sides) + 1);
    if (thrown.length === 0) return chances;
    thrown.at(-1).face++;
  }
  return undefined;
}

test("rolling die by die gives the same odds", () => {
  const scope = scopeOf(campaign());
  let compared = 0;
  for (const { text, chances } of listed(FINITE, 200).filter(({ isEndless }) => !isEndless)) {
    const found = chancesByRolling(scope, text);
    if (!found) continue;
    expect(rounded(found), text).toEqual(rounded(chances));
    compared++;
  }
  expect(compared).toBeGreaterThan(50);
});

test("odds of open-ended dice are either true or known to be cut off", () => {
  const scope = scopeOf(campaign());
  const counts = { exact: 0, cut: 0 };
  for (const { text, chances } of listed(OPEN_ENDED, 200)) {
    const questions = [
      [`mean(${text})`, Number],
      [`chance(${text} > 17)`, (result) => Number(result > 17)],
      [`chance(${text} <= -9)`, (result) => Number(result <= -9)],
    ];
    for (const [question, weight] of questions) {
      const { value, depth } = withDepth(() => workOut(parseFormula(question), scope));
      if (depth === undefined) expect(toNumber(value), question).toBeCloseTo(weighed(chances, weight), 8);
      counts[depth === undefined ? "exact" : "cut"]++;
    }
  }
  expect(counts.exact).toBeGreaterThan(Math.max(200, counts.cut * 3));
});

test("a pool of twenty counts its successes", () => {
  const { outcomes, mean } = oddsIn(scopeOf(campaign()), "repeat(20, if(d10 >= 8, 1, 0))");
  expect([outcomes.length, `${mean}`, `${outcomes[0].chance}`]).toEqual([21, "6", `${7n ** 20n}/${10n ** 20n}`]);
});

test.each([
  ["repeat(3, if(d10 >= 8, 1, 0))", [8, 2, 10], 2],
  ["repeat(2, fated) + fate", [1, 1, 3], 3],
  ["reroll(floor(d6 / 2), 1)", [1, 3, 6], 3],
  ["open_ended(floor(d6 / 2))", [6, 6, 6, 6, 6, 2], 16],
])("%s with the dice %j is %i", (text, faces, result) => {
  const roller = scriptedRoller(faces);
  expect([rolledIn(scopeOf(campaign()), text, roller), roller.unused()]).toEqual([result, []]);
});

test("seeded rolls of a pool give totals between its ends", () => {
  const [scope, roller] = [scopeOf(campaign()), seededRoller("owl")];
  const totals = Array.from({ length: 200 }, () => rolledIn(scope, "repeat(3, success)", roller));
  expect([...new Set(totals)].sort()).toEqual([0, 1, 2, 3]);
});

test("a named roll is made once, whatever its formula", () => {
  const rolls =
    "inputs: { mood: { default: 1 } }\nrolls:\n  omen: if(d6 > 3, 1, 0)\n  hits: repeat(2, if(d6 > 3, 1, 0))";
  const scope = scopeOf(campaignOf({ "a.md": rule(rolls) }));
  const results = (text) => oddsIn(scope, text).outcomes.map(({ value }) => value);
  expect(results("repeat(3, omen) + omen")).toEqual([0, 4]);
  expect(results("sum(each(omen, mood = 1..3))")).toEqual([0, 3]);
  expect(results("hits - given(hits, mood = 2)")).toEqual([0]);
});

test("dice that read alike but differ by character are kept apart", () => {
  const scope = scopeOf(campaign());
  const means = [1, 2, 3].map((target) => `${oddsIn(scope, `given(repeat(3, success), target = ${target})`).mean}`);
  expect(means).toEqual(["3", "2", "1"]);
});

test.each([
  ["repeat(5, if(d10>=8,1,0)) + 1", "repeat(5, if(d10 >= 8, 1, 0))+1"],
  ["maximum(repeat(5, if(d10 >= 8, 1, 0)))", "5"],
  ["dice_count(repeat(5, if(d10 >= d10, 1, 0)))", "10"],
  ["sides(repeat(5, if(d10 >= 8, 1, 0)))", "10"],
])("%s is %s", (text, value) => expect(evaluate(campaign(), text)).toBe(value));

test("an example lists a die for each roll of the formula", () => {
  const example = fence("example", "dice: [3, 1, 2]\nexpect:\n  repeat(3, success): 2");
  expect(messagesOf(campaignOf({ "a.md": rule(FRONT_MATTER, BODY + example) }))).toEqual([]);
});
