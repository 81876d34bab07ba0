import type { Fraction } from "./fraction.ts";

/** Every result of open-ended dice past those that were listed: some number from `low` to `high`. */
export interface Tail {
  readonly kind: "tail";
  readonly low: number;
  readonly high: number;
  /** The average of those results, where it is known. */
  readonly mean?: Fraction;
}

/** Thrown when an answer depends on which number a `Tail` is. */
export class Undecided extends Error {
  /** Whether listing more results could settle it. */
  readonly deeperHelps: boolean;

  constructor(deeperHelps: boolean) {
    super("the result depends on how far open-ended dice roll");
    this.deeperHelps = deeperHelps;
  }
}

export type Span = readonly [low: number, high: number];

export function tailOver([low, high]: Span, mean?: Fraction): Tail | number {
  return low === high ? low + 0 : { kind: "tail", low, high, mean };
}

export function productSpan(a: Span, b: Span): Span {
  // Nought times any number is nought, however large that number may be.
  const corners = a.flatMap((x) => b.map((y) => x * y || 0));
  return [Math.min(...corners), Math.max(...corners)];
}
