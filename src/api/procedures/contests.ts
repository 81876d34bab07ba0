import type { Roller } from "../../engine/dice/roller.ts";
import { asking } from "../../engine/procedures/asking.ts";
import type { Reader } from "../../engine/ruleset/procedure.ts";

export interface Contest {
  readonly won: boolean;
  readonly margin: number;
}

/** Both sides roll to hit. The foe's skill is a value set on the character. */
export function contest(character: Reader, roller: Roller): Contest {
  const rolled = asking(character, "manoeuvre_works", {}, roller);
  return { margin: rolled.number("manoeuvre_margin"), won: rolled.holds("manoeuvre_works") };
}

export interface WeaponClash {
  /** Whether the materials allow it. If not, nothing is rolled. */
  readonly possible: boolean;
  readonly breaks: boolean;
}

export function breakWeapon(character: Reader, materials: { own: string; foe: string }, roller: Roller): WeaponClash {
  const clash = asking(character, "breaks_weapon", { material: materials.own, foe_material: materials.foe }, roller);
  return { possible: clash.holds("can_break"), breaks: clash.holds("breaks_weapon") };
}
