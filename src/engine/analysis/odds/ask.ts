import { Fault } from "../../../diagnostics/report.ts";
import type { Scope } from "../../character/scope.ts";
import { withDepth } from "../../dice/cut-off.ts";
import { Fraction } from "../../dice/fraction.ts";
import { chanceOf, meanOf, type Odds, shallowest } from "../../dice/odds.ts";
import { evaluate } from "../../formula/evaluate.ts";
import { oddsOf } from "../../formula/functions/special.ts";
import { compareNumbers } from "../../formula/operators.ts";
import { show } from "../../formula/show.ts";
import type { Formula } from "../../formula/syntax.ts";
import type { TrueOdds } from "../../formula/true-odds.ts";
import { isBlank, isNumeric, unfractioned, type Value } from "../../formula/value.ts";
import { blankFault, type Remedies } from "../blanks.ts";

/** The exact odds of a formula. */
export interface Chances {
  readonly kind: "number" | "test" | "words";
  /** Numbers rise, `no` comes before `yes`, and words keep the order in which the dice give them. */
  readonly outcomes: readonly { readonly value: Value; readonly chance: Fraction }[];
  /** For a test, the chance that it holds. Words have none. */
  readonly mean?: Fraction;
  /** How many further rolls of open-ended dice were followed, if the outcomes had to be cut off. */
  readonly depth?: number;
  /** The same for the mean, which can often be had in full when the outcomes cannot. */
  readonly meanDepth?: number;
}

/** Thrown past a value whose fault has been reported already. */
export class AlreadyReported extends Error {}

export function chancesOf(scope: Scope, formula: Formula, text: string, remedies: Remedies): Chances {
  let found: { value: TrueOdds; depth?: number };
  try {
    found = withDepth(() => oddsOf(formula, scope, evaluate));
  } catch (error) {
    throw error instanceof Fault ? error.at(formula.place) : error;
  }
  const { listed: odds, averaged } = found.value;
  const values = odds.outcomes.map(({ value }) => value);
  // `none` can be one result among others, as when a table's row says that there is no injury.
  const blank = values.filter(isBlank).find(({ why }) => why !== "none" || values.length === 1);
  if (blank) throw blank.why === "fault" ? new AlreadyReported() : blankFault(text, blank, remedies, formula.place);

  const outcomes = odds.outcomes.map(({ value, weight }) => ({ value, chance: new Fraction(weight, odds.total) }));
  const [depth, meanDepth] = [odds, averaged].map((own) => shallowest(own.depth, found.depth));
  if (values.every(isNumeric)) {
    outcomes.sort((a, b) => compareNumbers(a.value as number, b.value as number));
    return { kind: "number", outcomes, mean: meanOf(averaged as Odds<number>), depth, meanDepth };
  }
  if (values.every((value) => typeof value === "boolean")) {
    outcomes.sort((a, b) => Number(a.value) - Number(b.value));
    return { kind: "test", outcomes, mean: chanceOf(odds, (value) => value === true), depth, meanDepth };
  }
  return { kind: "words", outcomes, depth };
}

/** Tells a result in one way, whichever formula gave it. */
export function resultText(value: Value): string {
  return show(unfractioned(value));
}

/** Each result's chance, by the result as it is printed. */
export function byResult({ outcomes }: Chances, textOf = show): Map<string, Fraction> {
  return new Map(outcomes.map(({ value, chance }) => [textOf(value), chance]));
}
