import type { Procedure } from "../ruleset/procedure.ts";
import { ABILITIES } from "./abilities.ts";
import { ATTACK_ROUND } from "./attack.ts";
import { HIT_POINTS } from "./hit-points.ts";
import { INITIATIVE } from "./initiative.ts";
import { OVERBEARING } from "./overbearing.ts";

export { type AbilityMethod, abilityMethod, rollAbilities } from "./abilities.ts";
export { type Attack, attack, attackRound, type Defence, defend, type Round } from "./attack.ts";
export { type Block, type Blow, blockBlows } from "./blocks.ts";
export { abilityCheck, charismaCheck, type OpposedResult, opposedCheck, skillCheck } from "./checks.ts";
export { breakWeapon, type Contest, contest, type WeaponClash } from "./contests.ts";
export { type Fall, fallToZero, type Pools, raiseDead, takeDamage } from "./harm.ts";
export { gainLevel, hitPointDice, type LevelGain, type LevelStep, levelSteps, rollLevels } from "./hit-points.ts";
export { type FirstToAct, rollInitiative } from "./initiative.ts";
export { type Casting, type CastingAttempt, cast, type Memorising, memorise, type SpellAttempt } from "./magic.ts";
export { type Grapple, overbear, setsThrownOff } from "./overbearing.ts";
export { type AbilityRolls, bestPlacement, isAllowed, type Placement, placementFault, scoresOf } from "./placement.ts";

/** The procedures whose results formulas can read. Each stays idle until a ruleset defines its values. */
export const PROCEDURES: readonly Procedure[] = [ABILITIES, HIT_POINTS, ATTACK_ROUND, INITIATIVE, OVERBEARING];
