import { describe } from "vitest";
import { gives, warns } from "./cases.ts";

describe("abilities and levels", () => {
  gives("d20-srd", [
    [
      "str=1, dex=9, con=10, int=13, wis=18, cha=45",
      { str_mod: -5, dex_mod: -1, con_mod: 0, int_mod: 1, wis_mod: 4, cha_mod: 17 },
    ],
    ["str=14", { light_load: 58, medium_load: 116, heavy_load: 175 }],
    ["str=10, race=halfling", { heavy_load: 75 }],
    ["class=fighter, level=6", { xp_needed: 15000, xp_next: 21000, feat_count: 8, ability_increases: 1 }],
    ["class=fighter, level=20", { "has(xp_next)": "no" }],
    ["class=barbarian, con=14", { hp: 14, "mean(starting_gold)": 100 }],
    ["class=wizard, con=3, level=3", { "mean(hp)": 3 }],
    ["class=rogue 2/fighter 1", { level: 3, xp_next: 6000, "mean(hp)": 15 }],
  ]);
});

describe("features and languages", () => {
  gives("d20-srd", [
    ["class=rogue, level=3", { 'join(features, "/")': "Sneak attack +2d6/Trapfinding/Evasion/Trap sense +1" }],
    ["class=cleric 1/sorcerer 1", { 'join(features, "/")': "Turn or rebuke undead/Summon familiar" }],
    ["class=druid, race=elf, int=14", { 'join(languages, "/")': "Common/Elven/Druidic", extra_languages: 2 }],
  ]);
});

describe("attacks", () => {
  gives("d20-srd", [
    ["class=barbarian, level=16", { bab: 16, full_attack: "+16/+11/+6/+1" }],
    ["class=bard 4/fighter 1", { bab: 4, save_fort: 3, save_ref: 4, save_will: 4 }],
    ["class=fighter, str=16, weapon=long sword", { attack_bonus: 4, damage: "1d8+3", critical: "19–20/×2" }],
    ["class=fighter, str=16, weapon=greatsword", { damage: "2d6+4", critical_damage: "4d6+8" }],
    ["class=fighter, str=16, dex=14, weapon=longbow", { attack_bonus: 3, damage: "1d8" }],
    ["class=fighter, str=8, weapon=longbow", { damage: "1d8-1" }],
    ["class=fighter, str=8, weapon=light crossbow", { damage: "1d8" }],
    ["class=rogue, race=halfling, dex=16, weapon=sling", { attack_bonus: 5, damage: "1d3", grapple: -4 }],
    ["class=wizard, weapon=greataxe", { attack_bonus: -4 }],
    ["class=monk, level=11, weapon=unarmed strike", { damage: "1d10", flurry: "+8/+8/+8/+3" }],
    ["class=monk, level=1", { flurry: "-2/-2" }],
    ["class=fighter, weapon=long sword, target_ac=15", { hit_chance: "7/20", critical_chance: "7/200" }],
  ]);
});

describe("armour class, speed and saves", () => {
  gives("d20-srd", [
    [
      "class=fighter, dex=16, armour=chainmail, shield=heavy steel",
      { ac: 19, touch_ac: 12, flat_footed_ac: 17, check_penalty: -7, spell_failure: 45, speed: 20 },
    ],
    ["class=fighter, dex=18, shield=tower", { ac: 16 }],
    ["class=fighter, race=gnome, armour=full plate", { ac: 19, speed: 15 }],
    ["class=fighter, race=dwarf, armour=full plate", { speed: 20 }],
    ["class=barbarian, armour=hide", { speed: 30 }],
    ["class=monk, level=10, wis=16", { ac: 15, speed: 60 }],
    ["class=paladin, level=2, cha=16, race=halfling", { save_fort: 7, save_ref: 4, save_will: 4 }],
  ]);
});

describe("skills", () => {
  gives("d20-srd", [
    ["class=rogue, race=halfling, dex=16, skill=hide, skill_ranks_hide=4", { skill_bonus: 11, max_ranks: 4 }],
    ["class=fighter, armour=chainmail, skill=swim", { skill_bonus: -10 }],
    [
      "class=fighter, level=2, race=elf, skill=spot, skill_ranks_spot=2.5",
      { skill_bonus: 4, max_ranks: 2.5, skill_points_spent: 5 },
    ],
    ["class=wizard, int=16, skill=knowledge (arcana)", { is_class_skill: "yes", skill_usable: "no", skill_points: 24 }],
    ["class=rogue 1/fighter 2, race=elf, skill=tumble", { max_ranks: 6, skill_points: 36 }],
  ]);
});

describe("magic", () => {
  const slots = 'join(each(spell_slots, spell_level = 0..4), "/")';
  gives("d20-srd", [
    ["class=wizard, level=5, int=20", { [slots]: "4/5/3/2/0", highest_spell_level: 3, spell_dc: 16 }],
    ["class=wizard, level=5, int=11", { highest_spell_level: 1 }],
    [
      "class=cleric, level=3, wis=12, cha=14",
      { [slots]: "4/3/1/0/0", domain_slots: 1, turn_attempts: 5, turn_damage: "2d6+5" },
    ],
    ["class=paladin, level=4, wis=12", { [slots]: "0/1/0/0/0", caster_level: 2, turning_level: 1 }],
    ["class=sorcerer 4/fighter 1, cha=14", { [slots]: "6/7/4/0/0", known_spells: 3, caster_level: 4 }],
    ["class=fighter", { [slots]: "0/0/0/0/0", "has(spell_dc)": "no" }],
  ]);
});

describe("requirements", () => {
  warns("d20-srd", [
    ["class=paladin, alignment=lawful good, armour=full plate, shield=heavy steel, weapon=lance", null],
    ["class=paladin, alignment=lawful neutral", "Lawful good"],
    ["class=fighter, level=21", "level 20"],
    ["class=druid, armour=chainmail", "chainmail"],
    ["class=druid, shield=heavy steel", "shield"],
    ["class=cleric, shield=tower", "shield"],
    ["class=wizard, weapon=long sword", "Longsword"],
    ["class=wizard, weapon=long sword, race=elf", null],
    ["class=fighter, weapon=dwarven waraxe, race=dwarf", null],
    ["class=fighter 1/wizard 1, armour=full plate, weapon=greatsword", null],
    ["class=fighter, skill_ranks_hide=3", "Too many ranks in Hide"],
  ]);
});
