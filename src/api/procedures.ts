import { readerOf } from "../engine/character/reader.ts";
import type { Reader } from "../engine/ruleset/procedure.ts";
import { scopeOf } from "./campaigns.ts";
import type { Settings, Source } from "./types.ts";

export { exactOdds } from "../engine/dice/exact.ts";
export { chanceOf, meanOf } from "../engine/dice/odds.ts";
export { type Roller, scriptedRoller, seededRoller } from "../engine/dice/roller.ts";
export { type AbilityMethod, abilityMethod, rollAbilities } from "../engine/procedures/abilities.ts";
export { type Attack, attack, attackRound, type Defence, defend, type Round } from "../engine/procedures/attack.ts";
export {
  gainLevel,
  hitPointDice,
  type LevelGain,
  type LevelStep,
  levelSteps,
  rollLevels,
} from "../engine/procedures/hit-points.ts";
export { type FirstToAct, rollInitiative } from "../engine/procedures/initiative.ts";
export { type Grapple, overbear, setsThrownOff } from "../engine/procedures/overbearing.ts";
export {
  type AbilityRolls,
  bestPlacement,
  isAllowed,
  type Placement,
  placementFault,
  scoresOf,
} from "../engine/procedures/placement.ts";
export { type Block, type Blow, blockBlows } from "./procedures/blocks.ts";
export { abilityCheck, charismaCheck, type OpposedResult, opposedCheck, skillCheck } from "./procedures/checks.ts";
export { breakWeapon, type Contest, contest, type WeaponClash } from "./procedures/contests.ts";
export { type Fall, fallToZero, type Pools, raiseDead, takeDamage } from "./procedures/harm.ts";
export {
  type Casting,
  type CastingAttempt,
  cast,
  type Memorising,
  memorise,
  type SpellAttempt,
} from "./procedures/magic.ts";
export type { Reader };

/** A character for the procedures to read. What is not set is assumed, as in `eval`. */
export function characterOf(source: Source, set?: Settings): Reader {
  return readerOf(scopeOf(source, set));
}
