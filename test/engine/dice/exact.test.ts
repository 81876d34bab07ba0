import { expect, test } from "vitest";
import { die } from "../../../src/engine/dice/dice.ts";
import { exactOdds } from "../../../src/engine/dice/exact.ts";
import { diceOf } from "../../support/formula.ts";
import { chancesOf } from "./samples.ts";

const chances = (procedure) => chancesOf(exactOdds(procedure));

test("a roll that is made only sometimes is weighed rightly", () => {
  const blow = (roller) => (roller.roll(die(20)) >= 16 ? roller.roll(die(2)) : 0);
  expect(chances(blow)).toEqual({ 0: "3/4", 1: "1/8", 2: "1/8" });
});

test.each([0, 1, 2, 3, 4])("rollMany of %i is as many single rolls", (count) => {
  const dice = diceOf("2d3");
  const hand = (rolls) => rolls.toSorted().join();
  expect(chances((roller) => hand(roller.rollMany(count, dice)))).toEqual(
    chances((roller) => hand(Array.from({ length: count }, () => roller.roll(dice)))),
  );
});

function levels(count, step) {
  return (roller) => {
    let state = { hp: 0 };
    for (let level = 1; level <= count; level++) {
      const { hp } = state;
      state = step(roller, (own) => ({ hp: own.roll(die(4)) > 1 ? hp + own.roll(die(3)) : hp }));
    }
    return state.hp;
  };
}

test("stages change no odds", () => {
  const staged = chances(levels(4, (roller, step) => roller.stage(step)));
  expect(staged).toEqual(chances(levels(4, (roller, step) => step(roller))));
  expect(staged[12]).toBe("1/256");
});

test("nested stages reach odds that have too many ways to list", () => {
  const total = (count) => (roller) => (count === 0 ? 0 : roller.stage(total(count - 1)) + roller.roll(die(6)));
  expect(chances(total(20))[20]).toBe(`1/${6n ** 20n}`);
});

test("too many ways are refused on the first of them", () => {
  let runs = 0;
  const procedure = (roller) => [runs++, ...Array.from({ length: 10 }, () => roller.roll(die(20)))];
  expect(() => exactOdds(procedure)).toThrow(/ways for the dice to fall/);
  expect(runs).toBe(1);
  expect(() => exactOdds((roller) => roller.rollMany(30, die(100)))).toThrow(/ways for the dice to fall/);
});
