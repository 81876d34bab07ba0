import { readCache, writeCache } from "../../../platform/cache/cache.ts";
import type { Position } from "../running-heads.ts";
import type { Fitted } from "./fit.ts";

/** What a booklet's last build left for its next. It saves time, and never changes the result. */
export interface LayoutCache {
  /** By a hash of all that each was fitted from. */
  readonly fitted: Map<string, Fitted>;
  /** The keys that this build has had use for. */
  readonly used: Set<string>;
  /** A hash of the pages that were foretold, and where the print then put each id. */
  outcome?: { readonly forecast: string; readonly found: readonly (readonly [string, Position])[] };
}

/** `name` tells one booklet from another. Two that share it only cost each other time. */
export function readLayouts(name: readonly string[]): LayoutCache {
  return { fitted: new Map(), ...readCache<LayoutCache>(["layouts", ...name]), used: new Set() };
}

/** For a build that has been through every part, and so knows what is no longer needed. */
export function dropUnused({ fitted, used }: LayoutCache): void {
  for (const key of fitted.keys()) if (!used.has(key)) fitted.delete(key);
}

export function writeLayouts(name: readonly string[], { fitted, outcome }: LayoutCache): void {
  writeCache(["layouts", ...name], { fitted, outcome });
}
