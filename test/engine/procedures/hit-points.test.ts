import { expect, test } from "vitest";
import { gainLevel, hitPointDice, levelSteps, rollLevels } from "../../../src/api/procedures.ts";
import { oddsOfDice } from "../../../src/engine/dice/distribution.ts";
import { exactOdds } from "../../../src/engine/dice/exact.ts";
import { chanceOf, meanOf } from "../../../src/engine/dice/odds.ts";
import { scriptedRoller } from "../../../src/engine/dice/roller.ts";
import { characterWith } from "../../support/characters.ts";

const rerolling = (set) =>
  characterWith("labyrinth-lord", ["rerolled-hit-points", "beyond-level-limits"], {
    class: "fighter",
    con: 14,
    ...set,
  });
const totals = (character, faces) => rollLevels(character, scriptedRoller(faces)).map(({ hp }) => hp);

test("rerolled hit points keep the better total", () => {
  expect(totals(rerolling({ level: 3 }), [1, 2, 8, 8, 1])).toEqual([9, 9, 20]);
  const odds = oddsOfDice(hitPointDice(rerolling({ level: 2 })));
  expect([`${meanOf(odds)}`, `${chanceOf(odds, (hp) => hp === 9)}`]).toEqual(["739/64", "21/64"]);
});

test("rolling level by level has the odds of the one expression", () => {
  const character = rerolling({ level: 4, con: 5 });
  const stepwise = exactOdds((roller) => rollLevels(character, roller).at(-1).hp);
  const whole = oddsOfDice(hitPointDice(character));
  for (const { value } of whole.outcomes) {
    expect(`${chanceOf(stepwise, (hp) => hp === value)}`).toBe(`${chanceOf(whole, (hp) => hp === value)}`);
  }
});

test("past name level a player takes the fixed points, or rerolls and gives them up", () => {
  const step = { level: 11, extra: 0 };
  expect(gainLevel(rerolling({ level: 11 }), step, 50, scriptedRoller([])).hp).toBe(52);
  const gambler = rerolling({ level: 11, rerolls_hp: "yes" });
  expect(gainLevel(gambler, step, 50, scriptedRoller(Array(9).fill(1))).hp).toBe(50);
  expect(gainLevel(gambler, step, 50, scriptedRoller(Array(9).fill(6))).hp).toBe(9 * 7 + 4);
});

test("steps past the level limit each give a point", () => {
  const xp = rerolling({ class: "dwarf", level: 12 }).number("xp_needed") + 400_000;
  const dwarf = rerolling({ class: "dwarf", level: 12, xp });
  const steps = levelSteps(dwarf).slice(-3);
  expect(steps).toEqual([0, 1, 2].map((extra) => ({ level: 12, extra })));
  expect(gainLevel(dwarf, steps[2], 60, scriptedRoller([])).hp).toBe(61);
});

test("the kicker gives two dice at first level and none at second", () => {
  expect(totals(characterWith("classic-bx", ["kicker"], { class: "fighter", level: 3 }), [3, 4, 5])).toEqual([
    7, 7, 12,
  ]);
});

test("after switching class, each class has its own hit points and the higher is used", () => {
  const switcher = characterWith("classic-bx", ["class-switching"], {
    class: "magic-user 3/fighter 2",
    kept_hp_magic_user: 10,
  });
  const [, fighter] = switcher.tracks();
  const kept = totals(fighter.reader, [8, 5]);
  expect(kept.map((hp) => switcher.given({ kept_hp_fighter: hp }).number("hp"))).toEqual([10, 13]);
});

test("only a character's very first level takes the die's maximum", () => {
  const [bard, fighter] = characterWith("d20-srd", [], { class: "bard 2/fighter 1" }).tracks();
  expect([totals(bard.reader, [2]), totals(fighter.reader, [3])]).toEqual([[6, 8], [3]]);
});
