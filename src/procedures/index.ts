import type { Procedure } from "../ruleset/procedure.ts";

/** Every procedure that rules can steer. Each stays idle until a ruleset defines its values. */
export const PROCEDURES: readonly Procedure[] = [];
