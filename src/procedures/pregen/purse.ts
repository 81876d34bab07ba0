import { readerOf } from "../../character/reader.ts";
import type { Scope } from "../../character/scope.ts";
import { watchedDice } from "./chance.ts";
import type { Draft } from "./draft.ts";
import { numberIn } from "./steering.ts";

const GOLD = "starting_gold";
const MOST_ROLLS = 20;

/** Money is counted in copper, so that no fraction of a coin is lost. */
export const COPPER_A_GOLD = 100;
const COINS = [
  ["coins_gp", COPPER_A_GOLD],
  ["coins_sp", 10],
  ["coins_cp", 1],
] as const;

export interface Purse {
  copper: number;
  /** The weight of what has been bought. */
  load: number;
}

export function copperIn(scope: Scope, name: string): number | undefined {
  const gold = numberIn(scope, name);
  return gold === undefined ? undefined : Math.round(gold * COPPER_A_GOLD);
}

/** Rolls the starting gold, again if it would not buy what the class cannot do without, and adds the savings. */
export function openPurse(draft: Draft, needed: number): Purse {
  const savings = copperIn(draft.scope, "pregen_savings") ?? 0;
  const { roller, take } = watchedDice(draft.seedFor("gold"));
  for (let tries = 1; ; tries++) {
    const gold = readerOf(draft.scope.rolling(roller)).number(GOLD);
    const throws = take();
    const copper = Math.round(gold * COPPER_A_GOLD) + savings;
    if (copper < needed && tries < MOST_ROLLS) continue;
    const dice = throws.map((thrown) => thrown.dice).join(", ") || String(gold);
    draft.record(draft.label(GOLD), { dice, faces: throws.flatMap(({ faces }) => faces), result: gold });
    return { copper, load: 0 };
  }
}

export function writeChange(draft: Draft, { copper }: Purse): void {
  let left = Math.max(0, copper);
  for (const [name, worth] of COINS) {
    if (left >= worth || worth === COPPER_A_GOLD) draft.put(name, Math.floor(left / worth));
    left %= worth;
  }
}
