import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { blockBlows } from "../../src/api/procedures.ts";
import { readerOf } from "../../src/engine/character/reader.ts";
import { scriptedRoller } from "../../src/engine/dice/roller.ts";
import { evaluate, folderOf, rulesetOf, scopeOf } from "../support/campaign.ts";

function campaignOf(game, rules, parameters = {}) {
  const yaml = JSON.stringify({ format: 1, title: "Test", game, rules, parameters });
  return join(folderOf({ "campaign.yaml": yaml }), "campaign.yaml");
}

const fighter = { class: "fighter", weapon: "long sword" };
const blocks = 'text(melee_blocks, "/", missile_blocks)';
const struck = { class: "fighter", shield: "medium", foe_attack_roll: 15 };

describe("rules-light", () => {
  test.each([
    ["initiative", { weapon: "halberd" }, "0"],
    ["attack_bonus", { ...fighter, is_unproficient: "yes", unproficient_penalty: 2 }, "0"],
    ["language_slots", { int: 16 }, "5"],
    ["chance(knows_language)", { int: 13 }, "13/20"],
    ["chance(knows_language)", { int: 13, languages_found: 3 }, "0"],
    ["chance(knows_language)", { int: 13, language_checks_failed: 1 }, "0"],
    ["join(languages)", { class: "fighter" }, "Common"],
    ["join(languages)", { class: "fighter", race: "elf" }, "Common and Elvish"],
    [blocks, {}, "0/0"],
    [blocks, { shield: "buckler" }, "1/1"],
    [blocks, { shield: "small" }, "2/1"],
    [blocks, { shield: "kite" }, "3/3"],
    [blocks, { shield: "body" }, "4/6"],
    [blocks, { shield: "large", shield_magic: 1 }, "5/7"],
    [blocks, { shield: "tower" }, "all/all"],
    ["shield.cost_gp", { shield: "tower" }, "30"],
    ["ac", { shield: "large" }, "10"],
    ["ac", { shield: "large", shield_magic: 2 }, "8"],
    ["can_block", {}, "no"],
    ["can_block", { shield: "small", share_used: 0.5 }, "yes"],
    ["can_block", { shield: "small", share_used: 0.5, blow_kind: "missile" }, "no"],
    ["can_block", { shield: "medium", blow_kind: "breath" }, "no"],
    ["can_block", { shield: "large", blow_kind: "breath" }, "yes"],
    ["block_save", { ...struck, shield_magic: 1 }, "13"],
    ["block_save", { ...struck, blow_kind: "spell" }, "17"],
    ["chance(not shield_breaks)", struck, "7/20"],
    ["chance(shield_breaks and blow_stopped)", struck, "3/5"],
    ["chance(shield_breaks and not blow_stopped)", struck, "1/20"],
    ["chance(shield_breaks and not blow_stopped)", { ...struck, foe_attack_roll: 20 }, "1"],
    ["maximum(bash_damage)", { ...fighter, shield: "buckler", str: 17, weapon_magic: 2 }, "4"],
    ["maximum(bash_damage)", { ...fighter, shield: "small", target_is_large: "yes" }, "3"],
    ["mean(round_damage)", { ...fighter, shield: "medium", target_ac: 6 }, "63/40"],
    ["mean(round_damage)", { ...fighter, shield: "medium", target_ac: 6, is_bashing: "yes" }, "14/5"],
    ["mean(round_hits)", { ...fighter, shield: "small", target_ac: 6, weapon_magic: 2, is_bashing: "yes" }, "4/5"],
    ["attacks_made", { ...fighter, shield: "tower", is_bashing: "yes" }, "1"],
    ["can_block", { ...fighter, shield: "small", is_bashing: "yes" }, "no"],
    ["can_bash", { class: "mage", shield: "small" }, "no"],
  ])("%s with %j is %s", (formula, set, expected) => {
    expect(evaluate("rules-light", formula, set)).toBe(expected);
  });

  test.each([
    ["large", "melee", 5],
    ["large", "missile", 7],
    ["tower", "missile", 9],
  ])("a %s +1 shield, met by nine %s blows, stops %i", (shield, kind, expected) => {
    const bearer = readerOf(scopeOf("rules-light", { class: "fighter", shield, shield_magic: 1 }));
    const tried = blockBlows(bearer, Array(9).fill({ kind, natural: 15 }), scriptedRoller(Array(9).fill(20)));
    expect(tried.filter(({ stopped }) => stopped)).toHaveLength(expected);
  });

  test("the rulings on shields can be set otherwise", () => {
    const source = campaignOf("second-edition", ["shield-blocks"], {
      shield_plus_improves_ac: false,
      spells_blocked_as: "melee",
      least_breath_shield: "medium",
      weapon_block_save: "wands",
      shields_save_as_items: true,
    });
    expect(evaluate(source, "ac", { shield: "small", shield_magic: 1 })).toBe("10");
    expect(evaluate(source, "can_block", { shield: "small", share_used: 0.5, blow_kind: "spell" })).toBe("yes");
    expect(evaluate(source, "blocks_breath", struck)).toBe("yes");
    expect(evaluate(source, "block_save", struck)).toBe("16");
    expect(evaluate(source, "block_save", { ...struck, shield_item_save: 9 })).toBe("9");
  });
});

describe.each(["classic-bx", "labyrinth-lord"])("over %s", (game) => {
  test("the one shield is medium, and saves against poison", () => {
    const source = campaignOf(game, ["shield-blocks", "shield-bash"]);
    const set = { class: "fighter", shield: "shield" };
    expect(evaluate(source, blocks, set)).toBe("3/3");
    expect(evaluate(source, "ac", set)).toBe("9");
    expect(evaluate(source, "block_save", set)).toBe("12");
    expect(evaluate(source, "maximum(bash_damage)", set)).toBe("6");
  });

  test("a dwarf starts with Common and Dwarvish alone", () => {
    const source = campaignOf(game, ["languages-in-play"]);
    expect(evaluate(source, "join(languages)", { class: "dwarf" })).toBe("Common and Dwarvish");
  });

  test.each([
    ["no-weapon-speed", /weapon_speed/],
    ["no-proficiencies", /proficiency_modifier/],
  ])("%s is refused", (rule, missing) => {
    expect(() => rulesetOf(campaignOf(game, [rule]))).toThrow(missing);
  });
});
