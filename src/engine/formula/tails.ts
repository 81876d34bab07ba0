import { type End, isOpenEnded, range } from "../dice/dice.ts";
import { oddsOfDice } from "../dice/distribution.ts";
import { Fraction } from "../dice/fraction.ts";
import { meanOf } from "../dice/odds.ts";
import { tidyResult } from "../dice/range.ts";
import { productSpan, type Span, tailOver, Undecided } from "../dice/tail.ts";
import type { Arithmetic } from "./syntax.ts";
import { isDice, isNumeric, isTail, toNumber, type Value } from "./value.ts";

// Working with the unlisted results of open-ended dice. Each function gives what holds for every one of those results,
// or throws `Undecided`.

function spanOf(value: Value): Span {
  if (isTail(value)) return [value.low, value.high];
  if (isNumeric(value)) return [toNumber(value), toNumber(value)];
  if (isDice(value) && !isOpenEnded(value)) return range(value);
  throw new Undecided(false);
}

function meanOfAmount(value: Value): Fraction | undefined {
  if (isNumeric(value)) return Fraction.of(value);
  return isDice(value) ? meanOf(oddsOfDice(value)) : isTail(value) ? value.mean : undefined;
}

/** A number lies clear of a tail that starts late enough, but two endless tails overlap at any depth. */
function undecidedBetween(values: readonly Value[]): Undecided {
  return new Undecided(values.filter(isTail).length < 2);
}

export function tailArithmetic(operator: Arithmetic, a: Value, b: Value): Value {
  const [[aLow, aHigh], [bLow, bHigh]] = [spanOf(a), spanOf(b)];
  if (operator === "/" && (isTail(b) || bLow === 0)) throw new Undecided(false);
  const [low, high] =
    operator === "+"
      ? [aLow + bLow, aHigh + bHigh]
      : operator === "-"
        ? [aLow - bHigh, aHigh - bLow]
        : productSpan([aLow, aHigh], operator === "*" ? [bLow, bHigh] : [1 / bLow, 1 / bLow]);
  const [aMean, bMean] = [meanOfAmount(a), meanOfAmount(b)];
  const method = ({ "+": "plus", "-": "minus", "*": "times", "/": "over" } as const)[operator];
  // Two tails may be one and the same roll, so the mean of their product is not the product of their means.
  const isLinear = operator !== "*" || !(isTail(a) && isTail(b));
  return tailOver([tidyResult(low), tidyResult(high)], isLinear && bMean ? aMean?.[method](bMean) : undefined);
}

/** -1 or 1, as for any two numbers that differ. */
export function compareTails(a: Value, b: Value): number {
  const [[aLow, aHigh], [bLow, bHigh]] = [spanOf(a), spanOf(b)];
  if (aLow > bHigh || aHigh < bLow) return aLow > bHigh ? 1 : -1;
  throw undecidedBetween([a, b]);
}

export function extremeOfTails(end: End, items: readonly Value[]): Value {
  const spans = items.map(spanOf);
  const pick = end === "highest" ? Math.max : Math.min;
  const span: Span = [pick(...spans.map(([low]) => low)), pick(...spans.map(([, high]) => high))];
  const rivals = items.filter((_, at) => {
    const [low, high] = spans[at] as Span;
    return end === "highest" ? high >= span[0] : low <= span[1];
  });
  if (rivals.length === 1) return rivals[0] as Value;
  if (rivals.filter(isTail).length < 2) throw new Undecided(true);
  return tailOver(span);
}

/** What a function that never falls, such as rounding, makes of a tail. */
export function throughRising(tail: Value, change: (number: number) => number): Value {
  const [low, high] = spanOf(tail);
  return tailOver([change(low), change(high)]);
}
