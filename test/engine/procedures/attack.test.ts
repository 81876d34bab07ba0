import { describe, expect, test } from "vitest";
import { attackRound, defend } from "../../../src/api/procedures.ts";
import { exactOdds } from "../../../src/engine/dice/exact.ts";
import { meanOf } from "../../../src/engine/dice/odds.ts";
import { scriptedRoller, seededRoller } from "../../../src/engine/dice/roller.ts";
import { chanceThat, characterWith } from "../../support/characters.ts";

const RULES = ["class-damage", "critical-hits", "power-attack", "two-weapons", "weapon-forms", "players-roll-defence"];
const fighter = (set) =>
  characterWith("labyrinth-lord", RULES, { class: "fighter", weapon: "long sword", target_ac: 5, ...set });
const meanDamage = (character) => meanOf(exactOdds((roller) => attackRound(character, roller).damage));

describe("a round of attacks", () => {
  test.each([
    [{}, "7/4"],
    [{ weapon: "mace" }, "63/40"],
    [{ power_attack: 4 }, "49/40"],
    [{ form: "headsman" }, "7/2"],
    [{ form: "windmill" }, "77/40"],
    [{ form: "siege" }, "19/10"],
    [{ form: "physician" }, "63/40"],
    [{ form: "skirmish" }, "14/25"],
  ])("with %j does %s on average", (set, mean) => {
    expect(`${meanDamage(fighter(set))}`).toBe(mean);
  });

  test("a low roll ends a Windmill round, though it may itself hit", () => {
    const roller = scriptedRoller([15, 6, 20]);
    expect(attackRound(fighter({ form: "windmill" }), roller)).toMatchObject({
      attacks: 1,
      hits: 1,
      damage: 6,
      cutShort: true,
    });
    expect(roller.unused()).toEqual([20]);
  });

  test("a Headsman is struck back unless the blow kills", () => {
    const round = (target_hp) => attackRound(fighter({ form: "headsman", target_hp }), scriptedRoller([15, 3]));
    expect([round(6).blowsDrawn, round(7).blowsDrawn]).toEqual([0, 1]);
  });

  test("later attacks in a full attack are made at a lower bonus, and a threat is confirmed", () => {
    const character = characterWith("d20-srd", [], { class: "fighter", level: 6, weapon: "longsword", target_ac: 16 });
    expect(attackRound(character, scriptedRoller([10, 4, 14]))).toMatchObject({ attacks: 2, hits: 1, damage: 4 });
    expect(attackRound(character, scriptedRoller([19, 10, 4, 5, 1]))).toMatchObject({ criticals: 1, damage: 9 });
    expect(attackRound(character, scriptedRoller([19, 9, 4, 1]))).toMatchObject({ criticals: 0, damage: 4 });
  });

  test("seeded rounds come to the exact mean", () => {
    const character = fighter({ form: "windmill", level: 15, power_attack: 6 });
    const roller = seededRoller("rounds");
    const damages = Array.from({ length: 10_000 }, () => attackRound(character, roller).damage);
    const mean = damages.reduce((a, b) => a + b) / damages.length;
    const spread = Math.sqrt(damages.reduce((total, damage) => total + (damage - mean) ** 2, 0)) / damages.length;
    expect(Math.abs(mean - meanDamage(character).toNumber())).toBeLessThan(4 * spread);
  });
});

test("a player who rolls to defend is hit as often as by an ordinary attack", () => {
  const set = { class: "fighter", armour: "chain mail", foe_thac0: 19 };
  for (const character of [fighter(set), characterWith("labyrinth-lord", [], set)]) {
    expect(chanceThat((roller) => defend(character, {}, roller).hit)).toBe("7/20");
  }
});

test("a parry must beat the blow, which must otherwise still hit", () => {
  const duellist = fighter({ armour: "chain mail", foe_thac0: 19, form: "waterdhavian classical" });
  expect(chanceThat((roller) => defend(duellist, { parrying: true }, roller).parried)).toBe("19/40");
  // The foe hits on 14 to 20, and each of those is not parried on as many faces as it shows.
  expect(chanceThat((roller) => defend(duellist, { parrying: true }, roller).hit)).toBe("119/400");
});
