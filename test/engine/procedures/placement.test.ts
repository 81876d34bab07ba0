import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  abilityMethod,
  bestPlacement,
  isAllowed,
  placementFault,
  rollAbilities,
  scoresOf,
} from "../../../src/api/procedures.ts";
import { seededRoller } from "../../../src/engine/dice/roller.ts";
import { characterWith } from "../../support/characters.ts";
import { runs } from "../../support/sample.ts";

const names = ["str", "dex", "con", "int", "wis", "cha"];
const rolled = (rolls, swaps = 0, groupSize = 1) => ({ names, rolls, swaps, groupSize });

describe("placing rolls", () => {
  const floating = rolled([8, 12, 10, 7, 14, 9, 16, 5, 11]);

  test("a spare may take any score's place, but a roll may not move", () => {
    expect(placementFault(floating, [16, 12, 10, 11, 14, 9])).toBeUndefined();
    expect(placementFault(floating, [14, 12, 10, 7, 16, 9])).toMatch(/has been moved/);
    expect(placementFault(floating, [16, 16, 10, 7, 14, 9])).toMatch(/not the ones that were rolled/);
  });

  test("one exchange is not two, nor a ring of three", () => {
    const once = rolled([8, 12, 10, 7, 14, 9], 1);
    expect(placementFault(once, [14, 12, 10, 7, 8, 9])).toBeUndefined();
    expect(placementFault(once, [12, 8, 7, 10, 14, 9])).toMatch(/more than 1 exchange/);
    expect(placementFault(once, [12, 10, 8, 7, 14, 9])).toMatch(/more than 1 exchange/);
    expect(placementFault({ ...once, swaps: 2 }, [12, 10, 8, 7, 14, 9])).toBeUndefined();
  });

  test("pooled dice must each be used once", () => {
    const pool = rolled([1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6], Infinity, 3);
    expect(placementFault(pool, [18, 15, 12, 9, 6, 3])).toBeUndefined();
    expect(placementFault(pool, [10, 11, 10, 11, 10, 11])).toBeUndefined();
    // The total is right, but there are only three sixes.
    expect(placementFault(pool, [18, 16, 11, 9, 6, 3])).toMatch(/each die used once/);
  });

  test("the best placement takes the spares that help, and moves nothing for no gain", () => {
    const total = (scores) => scores.reduce((a, b) => a + b);
    expect(total(scoresOf(floating, bestPlacement(floating, total)))).toBe(16 + 14 + 12 + 11 + 10 + 9);
    const once = rolled([8, 12, 10, 7, 14, 9], 1);
    expect(scoresOf(once, bestPlacement(once, total))).toEqual(once.rolls);
    expect(
      scoresOf(
        once,
        bestPlacement(once, ([str]) => str),
      ),
    ).toEqual([14, 12, 10, 7, 8, 9]);
  });
});

describe.each([
  [[], 6],
  [["floating-rolls"], 9],
  [["one-swap"], 6],
  [["four-d6-drop-lowest"], 6],
  [["eighteen-dice"], 18],
  [["potential-scores"], 6],
  [["floating-rolls", "gold-as-ability"], 10],
  [["eighteen-dice", "gold-as-ability"], 21],
  [["potential-scores", "gold-as-ability"], 7],
])("rolling abilities with %j", (rules, count) => {
  test("whatever a player wants, the best placement is a legal one", () => {
    const method = abilityMethod(characterWith("classic-bx", rules));
    const wishes = fc.array(fc.integer({ min: 0, max: 5 }), { minLength: 7, maxLength: 7 });
    fc.assert(
      fc.property(fc.string(), wishes, (seed, weights) => {
        const rolls = rollAbilities(method, seededRoller(seed));
        expect(rolls.rolls).toHaveLength(count);
        expect(rolls.potentials?.every((potential, at) => potential >= rolls.rolls[at]) ?? false).toBe(
          rules.includes("potential-scores"),
        );
        const placement = bestPlacement(rolls, (scores) =>
          scores.reduce((total, score, at) => total + score * weights[at], 0),
        );
        expect(isAllowed(rolls, placement)).toBe(true);
        expect(placementFault(rolls, scoresOf(rolls, placement))).toBeUndefined();
      }),
      { seed: 3, numRuns: runs(20) },
    );
  });
});
