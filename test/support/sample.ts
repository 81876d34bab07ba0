// `npm test` tries a sample of each big matrix, the same one every time. `npm run test:whole` tries all of it.
import { createHash } from "node:crypto";
import { basename, dirname } from "node:path";
import { expect } from "vitest";

const IS_WHOLE = process.env.TEST_WHOLE === "1";
const SEED = process.env.TEST_SEED ?? "1";

/**
 * `count` of the cases, in their order. It is for cases that put other data through the same code, and not for a list in
 * which each case checks something of its own. Each file gets another sample, and so does each `name` within a file.
 */
export function sample<T>(cases: readonly T[], count: number, name = ""): T[] {
  if (IS_WHOLE) return [...cases];
  const path = expect.getState().testPath ?? "";
  const start = [SEED, basename(dirname(path)), basename(path), name].join();
  const ranks = cases.map((_, at) => createHash("sha256").update(`${start},${at}`).digest("hex"));
  const chosen = new Set(ranks.toSorted().slice(0, count));
  return cases.filter((_, at) => chosen.has(ranks[at]));
}

/** How many runs a property test makes, given how many it makes in the whole suite. */
export function runs(whole: number): number {
  return IS_WHOLE ? whole : Math.ceil(whole / 5);
}
