import fc from "fast-check";
import { expect, test } from "vitest";
import { overbear, setsThrownOff } from "../../../src/api/procedures.ts";
import { scriptedRoller } from "../../../src/engine/dice/roller.ts";
import { chanceThat, characterWith } from "../../support/characters.ts";

const fighter = () =>
  characterWith("classic-bx", ["overbearing"], {
    class: "fighter",
    level: 4,
    con: 13,
    grip_dice: "1d8; 1d8; 1d8; 1d8",
  });

test("a margin of 8 sheds the 8 alone, or any two of the rest", () => {
  const grapple = overbear(fighter(), scriptedRoller([8, 4, 4, 2, 6, 6, 5, 5]));
  expect(grapple).toMatchObject({ gripTotal: 18, heldTotal: 26, pinned: false, margin: 8 });
  expect(setsThrownOff(grapple)).toEqual([[8], [4, 4], [4, 2]]);
});

test("four orcs pin a level 4 fighter about one time in four", () => {
  const held = fighter();
  expect(chanceThat((roller) => overbear(held, roller).pinned)).toBe("4146393/16777216");
});

test("the sets are exactly those that fit and can take no more", () => {
  const rolls = fc.array(fc.integer({ min: 1, max: 8 }), { maxLength: 7 });
  fc.assert(
    fc.property(rolls, fc.integer({ min: 0, max: 30 }), (grips, margin) => {
      const expected = new Set();
      for (let mask = 1; mask < 2 ** grips.length; mask++) {
        const chosen = grips.filter((_, at) => mask & (1 << at));
        const left = margin - chosen.reduce((a, b) => a + b);
        const full = grips.every((roll, at) => mask & (1 << at) || roll > left);
        if (left >= 0 && full) expected.add(chosen.sort((a, b) => b - a).join());
      }
      expect(setsThrownOff({ grips, margin }).map(String).sort()).toEqual([...expected].sort());
    }),
    { seed: 8 },
  );
});
