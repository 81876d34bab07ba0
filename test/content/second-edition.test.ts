import { describe, expect, test } from "vitest";
import { evaluate } from "../support/campaign.ts";

const fighter = { class: "fighter", weapon: "long sword" };

const CASES = [
  ["thac0", { class: "fighter", level: 7 }, "14"],
  ["xp_next", { class: "mage", level: 1 }, "2500"],
  ["save_poison", { class: "fighter" }, "14"],
  ["save_spells", { class: "fighter", wis: 18 }, "17"],
  ["ac", { class: "fighter", armour: "chain mail", shield: "small", dex: 16 }, "2"],
  ["xp_bonus", { class: "paladin", str: 15, con: 9, wis: 13, cha: 17 }, "0"],
  ["xp_bonus", { class: "paladin", str: 16, con: 9, wis: 13, cha: 17 }, "10"],
  ["damage", { ...fighter, str: 18 }, "1d8+2"],
  ["damage", { ...fighter, str: 18, exceptional_str: 76 }, "1d8+4"],
  ["attack_bonus", { ...fighter, str: 18, exceptional_str: 100 }, "3"],
  ["damage", { class: "cleric", weapon: "club", str: 18, exceptional_str: 100 }, "1d6+2"],
  ["maximum(damage)", { ...fighter, target_is_large: "yes" }, "12"],
  ["maximum(damage)", { class: "fighter", weapon: "long bow", str: 18 }, "6"],
  ["maximum(damage)", { class: "fighter", weapon: "dart", str: 18 }, "5"],
  ["attack_rate", { ...fighter, level: 7 }, "3/2"],
  ['join(each(attacks_made, combat_round = 1..4), " ")', { ...fighter, level: 7 }, "1 2 1 2"],
  ['join(each(attacks_made, combat_round = 1..4), " ")', { class: "fighter", weapon: "heavy crossbow" }, "1 0 1 0"],
  ["con_hp_bonus", { class: "fighter", con: 18 }, "4"],
  ["con_hp_bonus", { class: "cleric", con: 18 }, "2"],
  ["maximum(levelled_hp)", { class: "mage", level: 12 }, "42"],
  ["maximum(levelled_hp)", { class: "fighter", level: 12 }, "99"],
  ["maximum(gold_dice)", { class: "mage" }, "5"],
  ["spell_slots", { class: "cleric", wis: 15 }, "3"],
  ["spell_slots", { class: "cleric", wis: 15, spell_level: 2 }, "0"],
  ["highest_spell_level", { class: "cleric", level: 14, wis: 17 }, "6"],
  ["highest_spell_level", { class: "mage", level: 20, int: 9 }, "4"],
  ["turn_result", { class: "cleric", level: 11, undead: "lich" }, "16"],
  ["move_silently", { class: "thief", race: "halfling", dex: 17, thief_points_move_silently: 20 }, "55"],
  ["climb_walls", { class: "thief", dex: 13, thief_points_climb_walls: 30 }, "95"],
  ["pick_pockets", { class: "thief", dex: 13, armour: "studded leather" }, "0"],
  ["has(pick_locks)", { class: "fighter" }, "no"],
  ["thief_points_allowed", { class: "thief", level: 3 }, "120"],
  ["backstab_multiplier", { class: "thief", level: 5 }, "3"],
  ["initiative", fighter, "5"],
  ["chance(initiative_lead > 0)", fighter, "1/10"],
  ["attack_bonus", { ...fighter, is_unproficient: "yes", unproficient_penalty: 2 }, "-2"],
  ["join(languages)", { class: "fighter", race: "elf" }, "Common and Elvish"],
];

describe("second-edition", () => {
  test.each(CASES)("%s with %j is %s", (formula, set, expected) => {
    expect(evaluate("second-edition", formula, set)).toBe(expected);
  });
});
