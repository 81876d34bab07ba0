import fc from "fast-check";
import { expect, test } from "vitest";
import { describeDice } from "../../../src/engine/dice/describe.ts";
import { range } from "../../../src/engine/dice/dice.ts";
import { oddsOfDice } from "../../../src/engine/dice/distribution.ts";
import { meanOf } from "../../../src/engine/dice/odds.ts";
import { diceOf } from "../../support/formula.ts";
import { runs } from "../../support/sample.ts";
import { chancesOf, samples } from "./samples.ts";

const forSamples = (check) => fc.assert(fc.property(samples, check), { seed: 1, numRuns: runs(600) });

test("the odds are those of listing every way", () => {
  forSamples(({ dice, chances }) => {
    expect(chancesOf(oddsOfDice(dice)), describeDice(dice)).toEqual(chances);
  });
});

test("the least and greatest results can really be rolled", () => {
  forSamples(({ dice, chances }) => {
    const results = Object.keys(chances).map(Number);
    expect(range(dice), describeDice(dice)).toEqual([Math.min(...results), Math.max(...results)]);
  });
});

test("a description is a formula for the same dice", () => {
  forSamples(({ dice, chances }) => {
    const again = diceOf(describeDice(dice));
    expect(chancesOf(oddsOfDice(again)), describeDice(dice)).toEqual(chances);
    expect(range(again)).toEqual(range(dice));
  });
});

test.each([
  ["4d6kh3", "15869/1296"],
  ["2d20kh1", "553/40"],
  ["2d20kl1", "287/40"],
  ["reroll_once(d6, 2)", "25/6"],
  ["3d6×10", "105"],
])("the mean of %s is %s", (text, mean) => {
  expect(`${meanOf(oddsOfDice(diceOf(text)))}`).toBe(mean);
});

test("weights stay exact past 2^53", () => {
  expect(chancesOf(oddsOfDice(diceOf("30d6")))[31]).toBe(`5/${6n ** 29n}`);
});

test("tenths that add up alike are one result", () => {
  const chances = chancesOf(oddsOfDice(diceOf("d6 * 0.1 + d6 * 0.1")));
  expect(Object.keys(chances)).toHaveLength(11);
  expect(chances[0.7]).toBe("1/6");
});

test("the odds say how far open-ended dice were followed", () => {
  expect(oddsOfDice(diceOf("open_ended(d6, 2) + open_ended(d4)")).depth).toBe(2);
  expect(oddsOfDice(diceOf("2d6")).depth).toBeUndefined();
});

test.each(["10000d1000", "1000d1000kh500", "d1000000 * d1000000", "repeat(500, d1000 * 0.001)"])(
  "the odds of %s are refused",
  (text) => expect(() => oddsOfDice(diceOf(text))).toThrow(/exact odds would take more than/),
);

test("large results are no more work than small ones", () => {
  expect(oddsOfDice(diceOf("repeat(50, d6 * 1000)")).outcomes).toHaveLength(251);
});

test("a deep product has a range", () => {
  expect(range(diceOf(`${"d2 * (".repeat(28)}d2${")".repeat(28)}`))).toEqual([1, 2 ** 29]);
});
