import type { Builtin } from "./builtin.ts";
import { DICE_FUNCTIONS } from "./dice.ts";
import { LIST_FUNCTIONS } from "./lists.ts";
import { NUMBER_FUNCTIONS } from "./numbers.ts";
import { TEXT_FUNCTIONS } from "./text.ts";

/** A Map, so that a formula cannot name anything that objects inherit. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries({ ...NUMBER_FUNCTIONS, ...DICE_FUNCTIONS, ...LIST_FUNCTIONS, ...TEXT_FUNCTIONS }),
);
