import { readCached, writeCached } from "../../../platform/cache/store.ts";
import type { Position } from "../running-heads.ts";
import type { Fitted } from "./fit.ts";

/** What a booklet's last build left for its next. It saves time, and never changes the result. */
export interface Memory {
  /** By a hash of all that each was fitted from. */
  readonly fitted: Map<string, Fitted>;
  /** The keys that this build has had use for. */
  readonly used: Set<string>;
  /** A hash of the pages that were foretold, and where the print then put each id. */
  outcome?: { readonly forecast: string; readonly found: readonly (readonly [string, Position])[] };
}

const SHELF = "layouts";

/** `name` tells one booklet from another. Two that share it only cost each other time. */
export function recall(name: readonly string[]): Memory {
  const kept = readCached(SHELF, name);
  const { fitted = [], outcome } = kept ? JSON.parse(kept.toString()) : { outcome: undefined };
  return { fitted: new Map(fitted), used: new Set(), outcome };
}

/** For a build that has been through every part, and so knows what is no longer needed. */
export function forgetUnused({ fitted, used }: Memory): void {
  for (const key of fitted.keys()) if (!used.has(key)) fitted.delete(key);
}

export function remember(name: readonly string[], { fitted, outcome }: Memory): void {
  writeCached(SHELF, name, Buffer.from(JSON.stringify({ fitted: [...fitted], outcome })));
}
