// What making, levelling, auditing and comparing characters read by name, beside `CLASS`, `LEVEL` and `NAME`. Whatever
// reads one is idle under rules that lack it. docs/procedures.md says what each means, and a test holds the two together.

export const KNOWN = {
  // Of every character
  xp: "xp",
  xpNeeded: "xp_needed",
  xpNext: "xp_next",
  xpBonus: "xp_bonus",
  maxLevel: "max_level",
  features: "features",
  abilityNames: "ability_names",
  // Hit points
  hp: "hp",
  hitDie: "hit_die",
  classHp: "class_hp",
  keptHp: "kept_hp",
  levelledHp: "levelled_hp",
  conHpBonus: "con_hp_bonus",
  extraLevels: "extra_levels",
  // Where each class has its own experience
  classXp: "class_xp",
  classEarnsXp: "class_earns_xp",
  // Gear
  startingGold: "starting_gold",
  weaponAllowed: "weapon_allowed",
  isTwoHanded: "is_two_handed",
  weaponMagic: "weapon_magic",
  armourMagic: "armour_magic",
  shieldMagic: "shield_magic",
  // Spells
  spellLevel: "spell_level",
  spellSlots: "spell_slots",
  preparesSpells: "prepares_spells",
} as const;

/** Boxes of the sheet that a pregen fills in. */
export const BOX = {
  notes: "notes",
  weaponNotes: "weapon_notes",
  gearItem: "gear_item",
  gearItemWeight: "gear_item_weight",
  load: "load",
  weightCarried: "weight_carried",
  weaponProficiencies: "weapon_proficiencies",
  isUnproficient: "is_unproficient",
  unproficientPenalty: "unproficient_penalty",
  featsTaken: "feats_taken",
  spellBook: "spell_book",
  spellsPrepared: "spells_prepared",
  domains: "domains",
  levelsHeld: "levels_held",
  highestHeld: "highest_held",
} as const;

/** The choices of what a character carries. */
export type Slot = "armour" | "shield" | "weapon";

/** The input that holds the most that an ability can rise to. */
export function potentialOf(ability: string): string {
  return `${ability}_potential`;
}

/** Before the name of a choice: a value that is higher for an option that makes a poorer example. */
export const ODDNESS = "oddness_of_";
