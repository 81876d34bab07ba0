import { readerOf } from "../character/reader.ts";
import type { Scope } from "../character/scope.ts";
import { KNOWN } from "../ruleset/known-names.ts";
import { byWorth, watchedDice } from "./chance.ts";
import type { Draft } from "./draft.ts";
import { cellNumber, cellText, numberIn, rowsOf, type TableRow } from "./steering.ts";
import { STEERING, TABLE } from "./steering-names.ts";

const MOST_ROLLS = 20;

/** Money is counted in hundredths of the unit that prices are in, so that no fraction of a coin is lost. */
const COPPER_A_GOLD = 100;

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
  const savings = copperIn(draft.scope, STEERING.savings) ?? 0;
  const { roller, take } = watchedDice(draft.seedFor("gold"));
  for (let tries = 1; ; tries++) {
    const gold = readerOf(draft.scope.rolling(roller)).number(KNOWN.startingGold);
    const throws = take();
    const copper = Math.round(gold * COPPER_A_GOLD) + savings;
    if (copper < needed && tries < MOST_ROLLS) continue;
    const dice = throws.map((thrown) => thrown.dice).join(", ") || String(gold);
    draft.record(draft.label(KNOWN.startingGold), { dice, faces: throws.flatMap(({ faces }) => faces), result: gold });
    return { copper, load: 0 };
  }
}

/** Puts what is left in the largest coins that make it up. The largest's box is written even when it holds none. */
export function writeChange(draft: Draft, { copper }: Purse): void {
  const worthOf = (row: TableRow): number => Math.round((cellNumber(row, "worth_gp") ?? 0) * COPPER_A_GOLD);
  let left = Math.max(0, copper);
  for (const [at, coin] of byWorth(rowsOf(draft.ruleset, TABLE.coins), worthOf).entries()) {
    const worth = worthOf(coin);
    if (left >= worth || at === 0) draft.put(cellText(coin, "box"), Math.floor(left / worth));
    left %= worth;
  }
}
