import { describe } from "vitest";
import { campaign, gives } from "./cases.ts";

const breaks = 'join(each(if(can_break, foe_material, none), foe_material = options(material)), "/")';

describe("combat-manoeuvres", () => {
  gives("classic", [
    ["class=fighter, foe_thac0=19", { manoeuvre_chance: "19/40" }],
    ["class=fighter, str=13, foe_thac0=19", { manoeuvre_chance: "21/40" }],
    ["class=fighter, foe_thac0=19, attack_roll=12, foe_attack_roll=12", { manoeuvre_works: "no" }],
  ]);
  gives(campaign("game: d20-srd\nrules: [combat-manoeuvres]"), [
    ["class=fighter, foe_attack_bonus=0", { manoeuvre_chance: "21/40" }],
  ]);
});

describe("weapon-breaking", () => {
  gives("classic", [
    ["material=magical reinforced", { [breaks]: "Mundane wooden" }],
    ["foe_material=magical reinforced", { "count(each(if(can_break, 1, none), material = options(material)))": 0 }],
    ["material=mundane steel, foe_material=mundane wooden, attack_edge=0", { break_chance: "19/40" }],
    ["material=mundane wooden, foe_material=mundane steel, attack_edge=0", { break_chance: 0 }],
    ["weapon=spear, material=steel reinforced wooden", { weapon_cost: 6 }],
    ["weapon=spear", { weapon_cost: 3 }],
    ["material=soft metal", { [breaks]: "Mundane wooden" }],
  ]);
  gives(campaign("extends: classic\nparameters: { soft_metals: yes }"), [
    ["material=soft metal, foe_material=mundane wooden", { can_break: "no" }],
  ]);
});
