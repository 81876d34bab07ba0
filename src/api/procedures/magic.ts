import type { Roller } from "../../engine/dice/roller.ts";
import { asking } from "../../engine/procedures/asking.ts";
import type { Reader } from "../../engine/ruleset/procedure.ts";

export interface SpellAttempt {
  readonly spellLevel: number;
  /** The spell levels held, this spell's among them. */
  readonly levelsHeld?: number;
}

export interface Memorising {
  readonly memorised: boolean;
  readonly strained: boolean;
  readonly intDamage: number;
}

export function memorise(caster: Reader, { spellLevel, levelsHeld }: SpellAttempt, roller: Roller): Memorising {
  const attempt = asking(caster, "is_memorised", { spell_level: spellLevel, levels_held: levelsHeld }, roller);
  return {
    memorised: attempt.holds("is_memorised"),
    strained: attempt.holds("becomes_strained"),
    intDamage: attempt.number("int_damage"),
  };
}

export interface CastingAttempt extends SpellAttempt {
  readonly strained?: boolean;
  /** The highest level among the spells held; this spell's unless given. */
  readonly highestHeld?: number;
  /** The caster level at which the spell stops growing. */
  readonly cap?: number;
}

export interface Casting {
  readonly cast: boolean;
  readonly runsWild: boolean;
  /** The caster level at which the spell works; 0 if it is not cast. */
  readonly strength: number;
}

export function cast(
  caster: Reader,
  { spellLevel, levelsHeld, strained, highestHeld = spellLevel, cap }: CastingAttempt,
  roller: Roller,
): Casting {
  const facts = {
    spell_level: spellLevel,
    levels_held: levelsHeld,
    is_strained: strained,
    highest_held: highestHeld,
    spell_cap: cap,
  };
  const attempt = asking(caster, "is_cast", facts, roller);
  const isCast = attempt.holds("is_cast");
  return {
    cast: isCast,
    runsWild: attempt.holds("runs_wild"),
    strength: isCast ? attempt.number("spell_strength") : 0,
  };
}
