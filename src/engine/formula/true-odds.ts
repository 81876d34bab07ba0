import { Fault } from "../../diagnostics/report.ts";
import { MOST_DEPTH, OPEN_DEPTH } from "../dice/dice.ts";
import type { Odds } from "../dice/odds.ts";
import { Undecided } from "../dice/tail.ts";
import { ONE_SEARCH, within } from "../dice/work.ts";
import { isNumeric, isTail, type Value } from "./value.ts";

/** Finds the odds of one question. With a depth, open-ended dice end in a tail there instead of being cut off. */
export type Ask = (tailDepth?: number) => Odds<Value>;

/** Odds in which nothing is cut off, though some results may be tails. Undefined when no depth gives any. */
function search(ask: Ask): Odds<Value> | undefined {
  for (let depth = OPEN_DEPTH; depth <= MOST_DEPTH; depth *= 2) {
    try {
      const odds = ask(depth);
      if (odds.depth !== undefined) return undefined;
      // Tails with two ends, as under clamp(), are listed in full at some depth.
      if (!odds.outcomes.some(({ value }) => isTail(value) && Number.isFinite(value.high - value.low))) return odds;
    } catch (error) {
      if (!(error instanceof Undecided)) throw error;
      if (!error.deeperHelps) return undefined;
    }
  }
  return undefined;
}

export interface TrueOdds {
  /** Every result. They have a `depth` only if open-ended dice had to be cut off. */
  readonly listed: Odds<Value>;
  /** Odds with the true mean where it can be had, and else the listed ones. */
  readonly averaged: Odds<Value>;
}

/** Odds that follow open-ended dice as far as the question needs, where that is possible. */
export function trueOdds(ask: Ask): TrueOdds {
  const listed = ask();
  let found: Odds<Value> | undefined;
  try {
    found = listed.depth === undefined ? listed : within(ONE_SEARCH, () => search(ask));
  } catch (error) {
    // The search is too long, or meets a fault in results that the listed odds do not reach.
    if (!(error instanceof Fault)) throw error;
  }
  if (!found) return { listed, averaged: listed };
  if (!found.outcomes.some(({ value }) => isTail(value))) return { listed: found, averaged: found };
  const outcomes = found.outcomes.map(({ value, weight }) => ({ value: isTail(value) ? value.mean : value, weight }));
  const isKnown = outcomes.every(({ value }) => value !== undefined && isNumeric(value));
  return { listed, averaged: isKnown ? ({ ...found, outcomes } as Odds<Value>) : listed };
}
