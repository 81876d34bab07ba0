import { counted } from "../../diagnostics/words.ts";
import { shallowest } from "./odds.ts";

// A figure that rests on open-ended dice being cut off is an ordinary number, and so is all that is worked out from
// it. Each cut is recorded here, so that whoever prints a result can ask whether one went into it. Evaluation is
// synchronous, so one record serves every caller.
let cuts = 0;
const latestCutByDepth = new Map<number, number>();

export function recordCut(depth: number | undefined): void {
  if (depth !== undefined) latestCutByDepth.set(depth, ++cuts);
}

/** A mark to hand to `depthCutSince`. */
export function cutsSoFar(): number {
  return cuts;
}

export function depthCutSince(mark: number): number | undefined {
  if (cuts === mark) return undefined;
  return shallowest(...[...latestCutByDepth].map(([depth, latest]) => (latest > mark ? depth : undefined)));
}

/** The result of some work, and the shallowest depth at which any open-ended dice in it were cut off. */
export function withDepth<T>(work: () => T): { readonly value: T; readonly depth?: number } {
  const mark = cuts;
  const value = work();
  return { value, depth: depthCutSince(mark) };
}

/** The sentence for under a table. */
export function depthNote(depth: number): string {
  return `Open-ended dice are followed to a depth of ${counted(depth, "further roll")}, and cut off there.`;
}

/** The words for after a figure in running text; empty when nothing was cut off. */
export function depthRemark(depth: number | undefined): string {
  return depth === undefined ? "" : ` (open-ended dice cut off at a depth of ${counted(depth, "further roll")})`;
}

/** The words for after a figure in a sheet's box, where there is little room. */
export const CUT_MARK = " (cut off)";
