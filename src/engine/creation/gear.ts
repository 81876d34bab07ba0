import { BOX } from "../ruleset/known-names.ts";
import type { Draft } from "./draft.ts";
import { hasName } from "./lists.ts";
import { copperIn, type Purse } from "./purse.ts";
import { cellNumber, cellText, cellWords, given, numberIn, rowsOf, wordsIn } from "./steering.ts";
import { STEERING, TABLE } from "./steering-names.ts";

export interface Ware {
  readonly text: string;
  readonly copper: number;
  readonly weight?: number;
}

/** The rows of `pregen-gear` with this need that are for anyone, or for one of these kinds. */
export function waresFor(draft: Draft, need: string, kinds: readonly string[]): Ware[] {
  return rowsOf(draft.ruleset, TABLE.gear).flatMap((row) => {
    const users = cellWords(row, "for");
    if (cellText(row, "need") !== need || (users.length > 0 && !kinds.some((kind) => hasName(users, kind)))) return [];
    const item = cellText(row, "item");
    const count = cellNumber(row, "count") ?? 1;
    const scope = given(draft.scope, { [STEERING.item]: item });
    const [copper, weight] = [copperIn(scope, STEERING.itemCost), numberIn(scope, STEERING.itemWeight)];
    if (copper === undefined) return [];
    const text = (cellText(row, "shown_as") || item) + (count > 1 ? ` ×${count}` : "");
    return [{ text, copper: copper * count, weight: weight === undefined ? undefined : weight * count }];
  });
}

export function kindsOf(draft: Draft): string[] {
  return draft.classScopes.flatMap((scope) => wordsIn(scope, STEERING.gearFor));
}

export function giftsOf(draft: Draft): Ware[] {
  const gifts = draft.tracks.flatMap((track) => wordsIn(draft.alone(track), STEERING.gifts));
  return [...new Set(gifts)].map((text) => ({ text, copper: 0 }));
}

export function costOf(wares: readonly Ware[]): number {
  return wares.reduce((total, { copper }) => total + copper, 0);
}

/** Buys in order, passing over what is too dear or would take the load past `limit`. */
export function buy(purse: Purse, wares: readonly Ware[], limit = Infinity): Ware[] {
  return wares.filter(({ copper, weight = 0 }) => {
    if (copper > Math.max(0, purse.copper) || (weight > 0 && purse.load + weight > limit)) return false;
    purse.copper -= copper;
    purse.load += weight;
    return true;
  });
}

export function tidyWeight(weight: number): number {
  return Math.round(weight * 10) / 10;
}

/** An item to each empty line. The last takes all that are left over. */
export function writeGear(draft: Draft, wares: readonly Ware[]): void {
  const fields = draft.ruleset.sheet?.fields ?? [];
  const lines = fields.filter(({ box, name }) => box === BOX.gearItem && !draft.text(name) && !draft.isFixed(name));
  for (const [at, { name, row }] of lines.slice(0, wares.length).entries()) {
    const own = wares.slice(at, at === lines.length - 1 ? undefined : at + 1);
    draft.put(name, own.map(({ text }) => text).join("; "));
    const weight = own.reduce((total, ware) => total + (ware.weight ?? 0), 0);
    const beside = fields.find((field) => field.box === BOX.gearItemWeight && field.row === row);
    if (beside && weight > 0) draft.put(beside.name, tidyWeight(weight));
  }
}
