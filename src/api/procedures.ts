import { readerOf } from "../character/reader.ts";
import type { Reader } from "../ruleset/procedure.ts";
import { scopeOf } from "./campaigns.ts";
import type { Settings, Source } from "./types.ts";

export { exactOdds } from "../dice/exact.ts";
export { chanceOf, meanOf } from "../dice/odds.ts";
export { type Roller, scriptedRoller, seededRoller } from "../dice/roller.ts";
export * from "../procedures/index.ts";
export type { Reader };

/** A character for the procedures to read. What is not set is assumed, as in `eval`. */
export function characterOf(source: Source, set?: Settings): Reader {
  return readerOf(scopeOf(source, set));
}
