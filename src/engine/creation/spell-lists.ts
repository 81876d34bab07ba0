import type { Scope } from "../character/scope.ts";
import { nameKey } from "../formula/names.ts";
import { remembered } from "../ruleset/remembered.ts";
import type { Ruleset } from "../ruleset/ruleset.ts";
import { byWorth, share } from "./chance.ts";
import type { Draft } from "./draft.ts";
import { hasName, itemsOf } from "./lists.ts";
import { cellText, cellWords, rowsOf, wordsIn } from "./steering.ts";
import { STEERING, TABLE } from "./steering-names.ts";

export const DOMAIN_MARK = " (domain)";

const spellLists = remembered<string[]>();

export function spellsOn(
  ruleset: Ruleset,
  lists: readonly string[],
  level: number,
  table: string = TABLE.spells,
  key = "list",
): string[] {
  const onList = (list: string): string[] =>
    spellLists(ruleset, `${table} ${list} ${level}`, () =>
      rowsOf(ruleset, table)
        .filter((row) => row.spell_level?.value === level && hasName([list], cellText(row, key)))
        .map((row) => cellText(row, "name")),
    );
  return [...new Set(lists.flatMap(onList))];
}

const keySets = remembered<Set<string>>();

export function spellsIn(draft: Draft, box: string): string[] {
  const { ruleset } = draft;
  const all = keySets(
    ruleset,
    "",
    () => new Set(rowsOf(ruleset, TABLE.spells).map((row) => nameKey(cellText(row, "name")))),
  );
  return itemsOf(draft.text(box), (text) => text.endsWith(DOMAIN_MARK) || all.has(nameKey(text)));
}

/** The staples first, then mostly favourites. */
export function byLiking(draft: Draft, spells: readonly string[], decision: string): string[] {
  const { ruleset } = draft;
  const liked = (liking: string): Set<string> =>
    keySets(ruleset, liking, () => {
      const row = rowsOf(ruleset, TABLE.likings).find((each) => cellText(each, "liking") === liking);
      return new Set(cellWords(row, "names").map(nameKey));
    });
  const roller = draft.diceFor(decision);
  const worth = (key: string): number => (liked("staple").has(key) ? 2 : liked("favourite").has(key) ? 0.8 : 0);
  return byWorth(spells, (spell) => worth(nameKey(spell)) + share(roller));
}

/** One class's spells of one level. */
export interface Shelf {
  readonly scope: Scope;
  readonly level: number;
  readonly box: string;
  /** What the sheet lists there that no earlier class has accounted for. */
  readonly unclaimed: string[];
}

export function listsOf(draft: Draft, { scope, level }: Shelf, kind: "open" | "learnt"): string[] {
  return spellsOn(draft.ruleset, wordsIn(scope, kind === "open" ? STEERING.openLists : STEERING.learntLists), level);
}

export function unshunned({ scope }: Shelf, spells: readonly string[]): string[] {
  const shunned = new Set(wordsIn(scope, STEERING.spellsShunned).map(nameKey));
  return spells.filter((spell) => !shunned.has(nameKey(spell)));
}
