import type { Scope } from "../../character/scope.ts";
import { listed } from "../../diagnostics/words.ts";
import { die } from "../../dice/dice.ts";
import { nameKey, valueName } from "../../formula/names.ts";
import { ordinal } from "../../formula/show.ts";
import { BOX, KNOWN } from "../../ruleset/known-names.ts";
import { remembered } from "../../ruleset/remembered.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";
import { byWorth, oneOf, share } from "./chance.ts";
import type { Draft } from "./draft.ts";
import { append, appendUnder, hasName, itemsOf, tallied } from "./lists.ts";
import { cellText, cellWords, given, numberIn, rowsOf, wordsIn } from "./steering.ts";
import { STEERING, TABLE } from "./steering-names.ts";

const DOMAIN_MARK = " (domain)";
const UNLISTED = /(\d+) to choose from the rulebook/;

const spellLists = remembered<string[]>();

function spellsOn(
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

function spellsIn(draft: Draft, box: string): string[] {
  const { ruleset } = draft;
  const all = keySets(
    ruleset,
    "",
    () => new Set(rowsOf(ruleset, TABLE.spells).map((row) => nameKey(cellText(row, "name")))),
  );
  return itemsOf(draft.text(box), (text) => text.endsWith(DOMAIN_MARK) || all.has(nameKey(text)));
}

/** The staples first, then mostly favourites. */
function byLiking(draft: Draft, spells: readonly string[], decision: string): string[] {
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
interface Shelf {
  readonly scope: Scope;
  readonly level: number;
  readonly box: string;
  /** What the sheet lists there that no earlier class has accounted for. */
  readonly unclaimed: string[];
}

function listsOf(draft: Draft, { scope, level }: Shelf, kind: "open" | "learnt"): string[] {
  return spellsOn(draft.ruleset, wordsIn(scope, kind === "open" ? STEERING.openLists : STEERING.learntLists), level);
}

function unshunned({ scope }: Shelf, spells: readonly string[]): string[] {
  const shunned = new Set(wordsIn(scope, STEERING.spellsShunned).map(nameKey));
  return spells.filter((spell) => !shunned.has(nameKey(spell)));
}

function levelName(level: number): string {
  return level === 0 ? "Level 0" : ordinal(level);
}

/** Learns up to the number known, and gives all that are known. */
function learn(draft: Draft, shelf: Shelf): string[] {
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

/** Takes up to `most` of the spells on the sheet as this class's. */
function claim({ unclaimed }: Shelf, most: number, isOwn: (spell: string) => boolean): string[] {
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
function prepare(draft: Draft, shelf: Shelf, known: readonly string[], room: number, isLast: boolean): number {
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
  const varied = [...liked.slice(0, 3), ...liked.slice(0, shelf.level > 0 ? 1 : 0), ...liked.slice(3)];
  const order = [...varied];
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
function prepareDomain(draft: Draft, shelf: Shelf): number {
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

/** Brings the spells known and prepared up to what the character's levels allow. Nothing written is taken away. */
export function fillSpells(draft: Draft): void {
  const casters = draft.tracks
    .map((track) => draft.alone(track))
    .filter((scope) => wordsIn(scope, STEERING.openLists).length + wordsIn(scope, STEERING.learntLists).length > 0);
  if (casters.length === 0) return;
  const boxes = (draft.ruleset.sheet?.fields ?? []).filter(({ box }) => box === BOX.spellsPrepared);
  const unclaimed = new Map(boxes.map(({ name }) => [name, spellsIn(draft, name)]));
  let [levelsHeld, highest] = [0, 0];
  for (const caster of casters) {
    const budget = numberIn(caster, STEERING.spellBudget);
    let left = budget ?? Infinity;
    const shelves = boxes.map(({ name, row }): Shelf => {
      const level = Number(row);
      return {
        scope: given(caster, { [KNOWN.spellLevel]: level }),
        level,
        box: name,
        unclaimed: unclaimed.get(name) ?? [],
      };
    });
    const known = shelves.map((shelf) => learn(draft, shelf));
    // From the top down, so that a small budget goes on the best spells.
    for (const [at, shelf] of [...shelves.entries()].reverse()) {
      const { level } = shelf;
      const own = known[at] ?? [];
      if (caster.read(KNOWN.preparesSpells) !== true) claim(shelf, own.length, (spell) => hasName(own, spell));
      const domain =
        caster.read(STEERING.domainsHeld) === true ? (numberIn(shelf.scope, STEERING.domainSpells) ?? 0) : 0;
      const room = level === 0 ? Infinity : Math.floor(left / level) - domain;
      const full =
        prepare(draft, shelf, own, room, caster === casters.at(-1)) + Math.min(domain, prepareDomain(draft, shelf));
      left -= full * level;
      if (budget === undefined || full === 0) continue;
      levelsHeld += full * level;
      highest = Math.max(highest, level);
    }
  }
  if (levelsHeld > 0 && draft.field(BOX.levelsHeld)) draft.change(BOX.levelsHeld, levelsHeld);
  if (levelsHeld > 0 && draft.field(BOX.highestHeld)) draft.change(BOX.highestHeld, highest);
}
