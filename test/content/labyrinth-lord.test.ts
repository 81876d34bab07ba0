import { describe } from "vitest";
import { campaign, gives, warns } from "./cases.ts";

const saves = 'join([save_breath, save_poison, save_petrify, save_wands, save_spells], "/")';
const slots = 'join(each(spell_slots, spell_level = 1..9), "/")';

describe("the tables", () => {
  gives("labyrinth-lord", [
    ["class=dwarf, level=12", { xp_needed: 660001, thac0: 11, [saves]: "4/2/4/3/6", all_hit_dice: "9d8+9" }],
    ["class=magic-user, level=20", { [slots]: "6/6/5/5/5/5/4/4/4", "has(xp_next)": "no" }],
    ["class=cleric, undead=HD 2", { spell_slots: 1, turn_result: 9, xp_next: 1565 }],
    ["class=thief, level=6", { pick_locks: 45, hide_in_shadows: 37, hear_noise: 4 }],
    ["class=fighter, str=3, cha=18", { xp_bonus: -10, reaction: -2, "mean(starting_gold)": 135 }],
    ["class=fighter, level=14", { attacks_per_round: 1 }],
    ["class=fighter, level=15", { attacks_per_round: 2 }],
    ["class=fighter, level=20", { attacks_per_round: 3 }],
    ["class=fighter, armour=leather, weapon=sword, str=16", { ac: 8, damage: "1d8+2", speed: 120 }],
    ["class=fighter, armour=plate mail, shield=shield", { ac: 2, speed: 90 }],
    ["class=fighter, load=80.5", { speed: 30 }],
  ]);
});

describe("who may use what", () => {
  warns("labyrinth-lord", [
    ["class=dwarf, weapon=battle axe", "Axe, battle"],
    ["class=dwarf, weapon=long sword", null],
    ["class=halfling, weapon=long sword", "Sword, long"],
    ["class=magic-user, weapon=silver dagger", null],
    ["class=thief, armour=studded leather", "studded leather"],
    ["class=fighter, level=21", "do not reach level 21"],
  ]);
});

describe("a campaign overrides a figure", () => {
  const rule = `---
name: Dearer armour
tables:
  armours: { amend: yes }
---
<!-- table: armours -->

| Armour | Cost (gp) |
| --- | --- |
| Leather | 20 |
`;
  gives(campaign("game: labyrinth-lord\nrules: [./prices.md]", { "prices.md": rule }), [
    ["class=fighter, armour=leather", { "armour.cost_gp": 20, ac: 8 }],
  ]);
});
