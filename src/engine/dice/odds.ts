import { Fault } from "../../diagnostics/report.ts";
import { Fraction, gcd } from "./fraction.ts";
import { spend } from "./work.ts";

export interface Outcome<T> {
  readonly value: T;
  readonly weight: bigint;
}

/** Every result with its exact chance, which is its weight over the total. */
export interface Odds<T> {
  readonly outcomes: readonly Outcome<T>[];
  readonly total: bigint;
  /** Set when open-ended dice were followed for only this many further rolls. */
  readonly depth?: number;
}

/** Steps of arithmetic allowed for the odds of one expression of dice. */
export const DICE_WORK_LIMIT = 20_000_000;
/** Ways through a formula or procedure that are followed one by one. */
export const PATH_LIMIT = 2_000_000;

export function tooMuchWork(what: string, limit: number): Fault {
  return new Fault("too-much-work", `exact odds would take more than ${limit.toLocaleString("en")} ${what}`, {
    hint: "Use fewer or smaller dice, or ask about one part of the roll at a time.",
  });
}

export function shallowest(...depths: (number | undefined)[]): number | undefined {
  const stated = depths.filter((depth) => depth !== undefined);
  return stated.length > 0 ? Math.min(...stated) : undefined;
}

/** Odds of numbers from their weights: in rising order, and with the weights as small as they can be. */
export function numberOdds(weights: ReadonlyMap<number, bigint>, depth?: number): Odds<number> {
  let divisor = 0n;
  for (const weight of weights.values()) {
    divisor = gcd(divisor, weight);
    if (divisor === 1n) break;
  }
  const outcomes = [...weights]
    .filter(([, weight]) => weight > 0n)
    .map(([value, weight]) => ({ value, weight: weight / divisor }))
    .sort((a, b) => a.value - b.value);
  return { outcomes, total: outcomes.reduce((total, { weight }) => total + weight, 0n), depth };
}

export function addWeight<K>(weights: Map<K, bigint>, key: K, weight: bigint): void {
  weights.set(key, (weights.get(key) ?? 0n) + weight);
}

export function chanceOf<T>(odds: Odds<T>, test: (value: T) => boolean): Fraction {
  spend(odds.outcomes.length);
  const weight = odds.outcomes.reduce((total, outcome) => (test(outcome.value) ? total + outcome.weight : total), 0n);
  return new Fraction(weight, odds.total);
}

export function meanOf(odds: Odds<number | Fraction>): Fraction {
  const byBottom = new Map<bigint, bigint>();
  for (const { value, weight } of odds.outcomes) {
    const { top, bottom } = Fraction.of(value);
    addWeight(byBottom, bottom, top * weight);
  }
  // Reducing the sum once, at the end, is far quicker than reducing it after each term.
  let common = 1n;
  for (const bottom of byBottom.keys()) {
    common *= bottom / gcd(common, bottom);
    spend(common.toString(16).length * 4);
  }
  const sum = [...byBottom].reduce((total, [bottom, top]) => total + top * (common / bottom), 0n);
  return new Fraction(sum, common * odds.total);
}
