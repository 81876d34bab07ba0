import { listed } from "../../diagnostics/words.ts";
import { valueName } from "../formula/names.ts";
import { BOX, KNOWN } from "../ruleset/known-names.ts";
import { oneOf } from "./chance.ts";
import type { Draft } from "./draft.ts";
import { append, hasName, tallied } from "./lists.ts";
import type { Shelf } from "./spell-lists.ts";
import { byLiking, DOMAIN_MARK, listsOf, spellsOn, unshunned } from "./spell-lists.ts";
import { cellText, given, numberIn, rowsOf } from "./steering.ts";
import { STEERING, TABLE } from "./steering-names.ts";

const UNLISTED = /(\d+) to choose from the rulebook/;

/** Takes up to `most` of the spells on the sheet as this class's. */
export function claim({ unclaimed }: Shelf, most: number, isOwn: (spell: string) => boolean): string[] {
  const own = unclaimed.filter(isOwn).slice(0, most);
  for (const spell of own) unclaimed.splice(unclaimed.indexOf(spell), 1);
  return own;
}

function write(draft: Draft, { box, level }: Shelf, spells: readonly string[]): void {
  if (spells.length === 0 || draft.isFixed(box)) return;
  append(draft, box, tallied(spells));
  draft.changes.push(`Also prepared, of level ${level}: ${listed(tallied(spells))}.`);
}

/** Where the tables name no spells of a level, the sheet says how many are owed. */
function leaveToPlayer(draft: Draft, { box, level }: Shelf, slots: number): void {
  const owed = `${slots} to choose from the rulebook`;
  const written = draft.text(box);
  if (written && !UNLISTED.test(written)) return;
  draft.put(box, written ? written.replace(UNLISTED, owed) : `${owed} (Rulefold lists no spells of this level)`);
  if (draft.text(box) !== written) draft.changes.push(`Spells of level ${level}: ${owed}.`);
}

/** Fills empty slots, at most `room` of them, and gives how many are then full. */
export function prepare(draft: Draft, shelf: Shelf, known: readonly string[], room: number, isLast: boolean): number {
  const slots = numberIn(shelf.scope, STEERING.spellsPrepared) ?? 0;
  if (slots === 0) return 0;
  const open = listsOf(draft, shelf, "open");
  if (open.length + listsOf(draft, shelf, "learnt").length === 0) {
    leaveToPlayer(
      draft,
      shelf,
      numberIn(given(draft.scope, { [KNOWN.spellLevel]: shelf.level }), KNOWN.spellSlots) ?? slots,
    );
    return 0;
  }
  const usable = [...new Set([...known, ...unshunned(shelf, open)])];
  const held = claim(shelf, slots, (spell) => !spell.endsWith(DOMAIN_MARK) && (isLast || hasName(usable, spell)));
  const liked = byLiking(draft, usable, `spells prepared ${shelf.level}`);
  // A second use of the best spell is worth more than a first of the fourth best.
  const order = [...liked.slice(0, 3), ...liked.slice(0, shelf.level > 0 ? 1 : 0), ...liked.slice(3)];

  for (const spell of held) {
    const at = order.findIndex((each) => hasName([spell], each));
    if (at >= 0) order.splice(at, 1);
  }
  const count = liked.length === 0 || draft.isFixed(shelf.box) ? 0 : Math.max(0, Math.min(slots, room) - held.length);
  write(
    draft,
    shelf,
    Array.from({ length: count }, (_, at) => order[at] ?? (liked[at % liked.length] as string)),
  );
  return held.length + count;
}

/** The domains that the sheet names, in its order, whatever stands between them. A name may have several words. */
function domainsOf(draft: Draft): string[] {
  const all = new Set(rowsOf(draft.ruleset, TABLE.domainSpells).map((row) => valueName(cellText(row, "domain"))));
  const longestFirst = [...all].sort((a, b) => b.length - a.length).join("|");
  return `_${valueName(draft.text(BOX.domains))}_`.match(new RegExp(`(?<=_)(?:${longestFirst})(?=_)`, "g")) ?? [];
}

/** Fills empty domain slots, and gives how many are then full. */
export function prepareDomain(draft: Draft, shelf: Shelf): number {
  const slots = numberIn(shelf.scope, STEERING.domainSpells) ?? 0;
  if (slots <= 0) return 0;
  const held = claim(shelf, slots, (spell) => spell.endsWith(DOMAIN_MARK));
  const offered = spellsOn(draft.ruleset, domainsOf(draft), shelf.level, TABLE.domainSpells, "domain");
  const roller = draft.diceFor(`domain ${shelf.level}`);
  const fresh = Array.from(
    { length: offered.length > 0 ? slots - held.length : 0 },
    () => oneOf(offered, roller) + DOMAIN_MARK,
  );
  write(draft, shelf, fresh);
  return held.length + fresh.length;
}
