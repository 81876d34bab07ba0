import { Fraction } from "../engine/dice/fraction.ts";
import { AT_FAULT, NONE } from "../engine/formula/value.ts";
import { PROCEDURES } from "../engine/procedures/all.ts";
import type { Packing } from "../platform/cache/pack.ts";

/** How rules are kept in the cache, whether as they were read or resolved into a ruleset. */
export const RULES_PACKING: Packing = {
  constants: [AT_FAULT, NONE, ...PROCEDURES],
  classes: [Fraction],
  // Text from YAML still has the function that placed its parts while it was being read.
  dropped: ["locate"],
  // The bulky parts, few of which any one command needs.
  lazy: [
    ...["passage", "exhibits", "exhibitAt", "unprinted", "tableIds", "definitions", "forGame"],
    ...["contributions", "grids", "sheet", "notes", "rows", "base", "byOption", "listed"],
  ],
};
