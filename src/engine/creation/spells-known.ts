import { listed } from "../../diagnostics/words.ts";
import { die } from "../dice/dice.ts";
import { nameKey } from "../formula/names.ts";
import { ordinal } from "../formula/show.ts";
import { BOX, KNOWN } from "../ruleset/known-names.ts";
import type { Draft } from "./draft.ts";
import { append, appendUnder, hasName } from "./lists.ts";
import type { Shelf } from "./spell-lists.ts";
import { byLiking, listsOf, spellsIn, unshunned } from "./spell-lists.ts";
import { numberIn, wordsIn } from "./steering.ts";
import { STEERING } from "./steering-names.ts";

function levelName(level: number): string {
  return level === 0 ? "Level 0" : ordinal(level);
}

/** Learns up to the number known, and gives all that are known. */
export function learn(draft: Draft, shelf: Shelf): string[] {
  const { scope, level, box } = shelf;
  const count = numberIn(scope, STEERING.spellsKnown) ?? 0;
  const list = listsOf(draft, shelf, "learnt");
  if (list.length === 0) return [];
  const prepares = scope.read(KNOWN.preparesSpells) === true;
  const inBook = new Set(prepares ? spellsIn(draft, BOX.spellBook).map(nameKey) : []);
  const open = listsOf(draft, shelf, "open");
  const isHeld = (spell: string): boolean => hasName(shelf.unclaimed, spell) && !open.includes(spell);
  const old = list.filter((spell) => inBook.has(nameKey(spell)) || (inBook.size === 0 && isHeld(spell)));
  if (draft.isFixed(prepares ? BOX.spellBook : box)) return old;
  const known = [...old];
  const rest = (): string[] => unshunned(shelf, list).filter((spell) => !known.includes(spell));
  const fixed = wordsIn(scope, STEERING.spellsFixed);
  if (count > 0) known.push(...rest().filter((spell) => hasName(fixed, spell)));
  const roller = draft.diceFor(`rolled spells ${level}`);
  const rollStands = scope.read(STEERING.spellRollsStand) === true;
  let wasted = 0;
  for (
    let left = old.length > 0 ? 0 : (numberIn(scope, STEERING.spellsRolled) ?? 0);
    left > 0 && rest().length > 0;
    left--
  ) {
    const face = roller.until(
      (dice) => dice.roll(die(list.length)),
      (result) => rollStands || rest().includes(list[result - 1] ?? ""),
    );
    const spell = list[face - 1] ?? "";
    if (known.includes(spell)) wasted++;
    else known.push(spell);
    draft.record(`Starting spell: ${spell}`, { dice: `1d${list.length}`, faces: [face], result: face });
  }
  known.push(...byLiking(draft, rest(), `spells known ${level}`).slice(0, Math.max(0, count - wasted - known.length)));
  const fresh = known.slice(old.length);
  if (prepares)
    appendUnder(draft, BOX.spellBook, levelName(level), known.filter((spell) => !inBook.has(nameKey(spell))).sort());
  else append(draft, box, fresh);
  if (fresh.length > 0) draft.changes.push(`New spells known, of level ${level}: ${listed(fresh)}.`);
  return known;
}
