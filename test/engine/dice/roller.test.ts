import { expect, test } from "vitest";
import { die } from "../../../src/engine/dice/dice.ts";
import { oddsOfDice } from "../../../src/engine/dice/distribution.ts";
import { scriptedRoller, seededRoller } from "../../../src/engine/dice/roller.ts";
import { diceOf } from "../../support/formula.ts";

/** Fails when counts stray from their chances by more than luck would, about once in ten thousand. */
function expectFair(results, chances) {
  expect(results.filter((result) => !chances.has(result))).toEqual([]);
  let chiSquared = 0;
  for (const [result, chance] of chances) {
    const due = chance * results.length;
    chiSquared += (results.filter((other) => other === result).length - due) ** 2 / due;
  }
  const freedom = chances.size - 1;
  expect(chiSquared).toBeLessThan(freedom + 6 * Math.sqrt(2 * freedom));
}

function chancesFor(dice) {
  const { outcomes, total } = oddsOfDice(dice);
  return new Map(outcomes.map(({ value, weight }) => [value, Number(weight) / Number(total)]));
}

test.each([
  "d20",
  "4d6kh3",
  "3d8kl2",
  "reroll(d8, 2)",
  "reroll_once(2d4, 4)",
  "min(open_ended(d4), 10)",
  "d4 * d4 - d6",
  "max(d6, d8, 3)",
  "3d4 * 0.1",
])("seeded rolls of %s follow the exact odds", (text) => {
  const dice = diceOf(text);
  expectFair(seededRoller(text).rollMany(6000, dice), chancesFor(dice));
});

test("a seed repeats its rolls, and another does not", () => {
  const rolls = (seed) => seededRoller(seed).rollMany(20, die(20));
  expect(rolls("7")).toEqual(rolls("7"));
  expect(rolls("7")).not.toEqual(rolls("8"));
});

test("the first rolls of neighbouring seeds are fair and unrelated", () => {
  const firsts = Array.from({ length: 3001 }, (_, seed) => seededRoller(`${seed}`).roll(die(20)));
  const steps = firsts.slice(1).map((face, at) => ((face - firsts[at] + 20) % 20) + 1);
  expectFair(firsts, chancesFor(die(20)));
  expectFair(steps, chancesFor(die(20)));
});

test.each([
  ["4d6kh3", [1, 6, 3, 4], 13],
  ["d6 + d8 + d6", [6, 8, 1], 15],
  ["reroll(d8, 2)", [1, 2, 3], 3],
  ["reroll_once(d8, 2)", [2, 1], 1],
  ["open_ended(d6)", [6, 6, 6, 6, 6, 2], 32],
  ["min(open_ended(d6), 25)", [6, 6, 6, 6, 6, 2], 25],
])("%s with the faces %j is %i", (text, faces, result) => {
  const heard = [];
  const roller = scriptedRoller([...faces, 5], (_, shown, total) => heard.push([shown, total]));
  expect(roller.roll(diceOf(text))).toBe(result);
  expect(roller.unused()).toEqual([5]);
  expect(heard).toEqual([[faces, result]]);
});

test("a script that is too short, or that no die could show, is refused", () => {
  expect(() => scriptedRoller([3]).roll(diceOf("2d6"))).toThrow("1 die is given, but a d6 is still to be rolled");
  expect(() => scriptedRoller([3, 7]).roll(diceOf("2d6"))).toThrow("die number 2 is given as 7, but it is a d6");
});
