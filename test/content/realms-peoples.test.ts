import { describe } from "vitest";
import { campaign, gives, warns } from "./cases.ts";

const saves = 'join([save_breath, save_poison, save_petrify, save_wands, save_spells], "/")';
const slots = 'join(each(spell_slots, spell_level = 1..5), "/")';
const rules = "rules: [realms-peoples, custom-race-classes]";
const alone = campaign(`game: labyrinth-lord\n${rules}`);

describe("half-elves", () => {
  gives("realms", [
    ["class=fighter, heritage=half-elf, int=13", { xp_bonus: -5, reaction: -1 }],
    ["class=fighter", { heritage: "Human", xp_bonus: 0, 'join(languages, "/")': "Common/Alignment/Chondathan" }],
    ["class=thief, heritage=half-elf, cha=18", { reaction: -3, '"Gnoll" in languages': "yes" }],
  ]);
  gives(alone, [["class=fighter, heritage=half-elf, str=16", { xp_bonus: 0 }]]);
});

describe("dragonborn", () => {
  gives("realms", [
    ["class=dragonborn, level=8", { breath_damage: "3d6", breath_uses: 3, dragon_attack_bonus: 2 }],
    ["class=dragonborn", { [saves]: "8/8/10/9/12", xp_next: 2501, breath_uses: 1, breath_area: "half" }],
    ["class=dragonborn, level=12, foe_is_dragon=yes", { all_hit_dice: "9d8+6", attack_bonus: 3, breath_uses: 4 }],
  ]);
});

describe("genasi", () => {
  gives("realms", [
    ["class=genasi, element=earth, dex=10, con=12", { ac: 8, xp_next: 4065, spell_slots: 0 }],
    ["class=genasi, element=fire, level=4", { ac: 9, "join(genasi_powers)": "Light and Continual Light" }],
    [
      "class=genasi, element=air, second_element=earth, level=10",
      { ac: 8, "item(genasi_powers, 5)": "Cloudkill or Passwall", all_hit_dice: "9d6+2" },
    ],
  ]);
  gives(alone, [["class=genasi, str=13, con=16", { xp_bonus: 10 }]]);
});

describe("tieflings", () => {
  gives("realms", [
    ["class=tiefling, level=1", { pick_locks: 17, "has(pick_pockets)": "no" }],
    ["class=tiefling, level=2", { pick_locks: 17, hit_die: "1d4" }],
    ["class=tiefling, level=5", { tiefling_spells_known: 5, pick_locks: 31, [slots]: "2/2/1/0/0" }],
    ["class=tiefling, level=10", { all_hit_dice: "9d4+1", thac0: 16 }],
  ]);
});

describe("elves", () => {
  gives("realms", [
    ["class=drow-elf, level=6", { drow_power_uses: 6, [slots]: "0/0/0/0/0", [saves]: "13/10/11/7/9" }],
    [
      "class=drow-elf, level=6",
      { move_silently: 43, "has(pick_locks)": "no", "item(features, 1)": "Infravision 120 ft" },
    ],
    ["class=wild-elf, level=4, weapon=longbow", { attacks_per_round: 2, spell_list: "Cleric", [slots]: "2/2/0/0/0" }],
    ["class=wild-elf, weapon=long sword", { attacks_per_round: 1 }],
    ["class=wood-elf", { "join(spell_lists)": "Magic-User and Cleric" }],
  ]);
  gives(alone, [["class=sun-elf, str=13, int=16", { xp_bonus: 10 }]]);
  gives(campaign(`game: labyrinth-lord\n${rules}\nparameters: { woodland_elf_slots: cleric }`), [
    ["class=wild-elf, level=4", { [slots]: "3/2/0/0/0" }],
  ]);
});

describe("halflings do d6 with a sling, with or without class damage", () => {
  for (const source of ["realms", alone]) {
    gives(source, [
      ["class=strongheart-halfling, weapon=sling", { damage: "1d6", missile_bonus: 1 }],
      ["class=lightfoot-halfling, weapon=sling, level=3", { damage: "1d6", hide_in_shadows: 20 }],
      ["class=lightfoot-halfling, weapon=dagger", { damage: "1d4" }],
      ["class=moon-elf, weapon=sling", { damage: "1d4" }],
    ]);
  }
});

describe("the Dwarf Thief", () => {
  gives("realms", [
    ["class=dwarf-thief, level=12", { all_hit_dice: "9d6+6", thac0: 14, [saves]: "4/2/4/3/6", pick_locks: 97 }],
  ]);
});

describe("what each people may be and wear", () => {
  warns("realms", [
    ["class=dwarf, heritage=half-elf", "human class"],
    ["class=genasi, con=12", "needs an element"],
    ["class=genasi, element=air", "Constitution 12"],
    ["class=genasi, con=12, element=air, second_element=fire, level=9", "second element"],
    ["class=genasi, con=12, element=air, second_element=air, level=10", "must differ"],
    ["class=fighter, element=earth", "Only a genasi"],
    ["class=dragonborn, level=13", "level 12"],
    ["class=tiefling, armour=padded", "padded"],
    ["class=sun-elf, armour=chain mail", null],
    ["class=sun-elf, armour=banded mail", "banded mail"],
    ["class=drow-elf, shield=shield", "shield"],
    ["class=wild-elf, armour=studded leather", "studded leather"],
    ["class=wood-elf, armour=studded leather, shield=shield", null],
    ["class=lightfoot-halfling, armour=scale mail", "scale mail"],
    ["class=dwarf-thief, armour=chain mail", "chain mail"],
  ]);
});

describe("over the classic game", () => {
  gives(campaign(`game: classic-bx\n${rules}`), [
    ["class=fighter, heritage=half-elf", { reaction: 1, xp_bonus: -10 }],
    ["class=wild-elf, weapon=long bow, armour=chainmail", { attacks_per_round: 2, armour_allowed: "no" }],
    ["class=halfling, weapon=sling", { damage: "1d6" }],
    ["class=dragonborn, level=2", { xp_needed: 2500 }],
  ]);
});
