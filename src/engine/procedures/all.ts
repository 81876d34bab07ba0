import type { Procedure } from "../ruleset/procedure.ts";
import { ABILITIES } from "./abilities.ts";
import { ATTACK_ROUND } from "./attack.ts";
import { HIT_POINTS } from "./hit-points.ts";
import { INITIATIVE } from "./initiative.ts";
import { OVERBEARING } from "./overbearing.ts";

/** The procedures whose results formulas can read. Each stays idle until a ruleset defines its values. */
export const PROCEDURES: readonly Procedure[] = [ABILITIES, HIT_POINTS, ATTACK_ROUND, INITIATIVE, OVERBEARING];
