import { quietly } from "../../diagnostics/report.ts";
import { listed } from "../../diagnostics/words.ts";
import { unmetRequirements } from "../character/remarks.ts";
import { Scope } from "../character/scope.ts";
import { isDice, type Value } from "../formula/value.ts";
import { BOX } from "../ruleset/known-names.ts";
import { CLASS, LEVEL } from "../ruleset/ruleset.ts";
import { readSetting } from "../ruleset/settings.ts";
import { shuffled, watchedDice } from "./chance.ts";
import type { Draft } from "./draft.ts";
import { concerning, namesBehind, trialOf } from "./legal.ts";
import { append, appendUnder, hasName, itemsOf, underHeading } from "./lists.ts";
import { given, namesAfter, numberIn, wordsIn, wordsOf } from "./steering.ts";
import { FAMILY } from "./steering-names.ts";

interface Offer {
  readonly from: Value;
  readonly count: number;
}

/** What the first class that has anything to offer does offer. */
function offerOf(scopes: readonly Scope[], prefix: string, name: string): Offer {
  const counter = FAMILY.count + name;
  const countIn = (scope: Scope): number => (scope.ruleset.values.has(counter) ? (numberIn(scope, counter) ?? 0) : 1);
  // A list can be slow to work out, and often nothing is to be picked from it.
  const offering = scopes.some((scope) => countIn(scope) > 0)
    ? scopes.find((scope) => wordsIn(scope, prefix + name).length > 0)
    : undefined;
  return offering ? { from: offering.read(prefix + name), count: countIn(offering) } : { from: [], count: 0 };
}

/** One value for an input: the first in a random order that breaks no requirement. */
function pickOne(draft: Draft, name: string, from: Value): void {
  const { ruleset } = draft;
  const named = ruleset.values.get(name);
  if (!named) return;
  if (isDice(from)) {
    const { roller, take } = watchedDice(draft.seedFor(name));
    draft.change(name, roller.roll(from), named.label);
    for (const thrown of take()) draft.record(named.label, thrown, numberIn(draft.scope, LEVEL));
    return;
  }
  const roller = draft.diceFor(name);
  const others = named.type.kind === "option" ? wordsOf(draft.scope.options(named.type.choice)) : [];
  const breaks = trialOf(draft, [name]);
  const offered = shuffled(wordsOf(from), roller);
  const picked = [...offered, ...shuffled(others, roller)].find((text) => {
    const value = quietly(() => readSetting(ruleset, named, text));
    return value !== undefined && breaks({ [name]: value }).length === 0;
  });
  // Where nothing will do, any pick lets the requirement that stands in the way be told.
  const text = picked ?? offered[0] ?? "";
  draft.put(name, text);
  if (draft.field(name)) draft.changes.push(`${draft.label(name)}: ${text}.`);
}

function pickMore(draft: Draft, name: string, { from, count }: Offer, had: number, written: string): string[] {
  const held = itemsOf(written, (text) => hasName(wordsOf(from), text));
  const fresh = shuffled(wordsOf(from), draft.diceFor(name)).filter((item) => !hasName(held, item));
  return fresh.slice(0, Math.max(0, count - Math.max(had, held.length)));
}

/** A list that the sheet works out is edited as a player would, with the picks after its own items. */
function addToWorkedList(draft: Draft, name: string, offer: Offer): void {
  const more = pickMore(draft, name, offer, 0, "");
  if (more.length > 0) draft.put(name, [...wordsOf(draft.scope.read(name)), ...more].join("; "));
}

/** Fills the boxes that the rules have picks for. With `before`, only what has come on offer since is picked. */
export function makePicks(draft: Draft, before?: Scope): void {
  for (const name of namesAfter(draft.ruleset, FAMILY.pick)) {
    const isInput = draft.ruleset.values.get(name)?.kind === "input";
    if (draft.isFixed(name) || (isInput ? draft.text(name) : !draft.field(name))) continue;
    const isWorkedList = !isInput && draft.field(name)?.meaning.role === "formula";
    if (isWorkedList && (before || draft.text(name))) continue;
    const offer = offerOf(draft.classScopes, FAMILY.pick, name);
    const had = before ? offerOf(before.everyTrack, FAMILY.pick, name).count : 0;
    if (offer.count <= had) continue;
    if (isInput) pickOne(draft, name, offer.from);
    else if (isWorkedList) addToWorkedList(draft, name, offer);
    else {
      const more = pickMore(draft, name, offer, had, draft.text(name));
      append(draft, name, more);
      if (more.length > 0) draft.changes.push(`${draft.label(name)}: ${listed(more)}.`);
    }
  }
}

/** An input with no box is not on a sheet that a player filled, and has to be settled before the level moves. */
export function pickUnboxed(draft: Draft): void {
  for (const name of namesAfter(draft.ruleset, FAMILY.pick)) {
    const { from, count } = offerOf(draft.classScopes, FAMILY.pick, name);
    if (count > 0 && !draft.field(name) && !draft.text(name)) pickOne(draft, name, from);
  }
}

/** Picks that have no box go in the notes. */
export function writeNotes(draft: Draft, before?: Scope): void {
  if (draft.isFixed(BOX.notes)) return;
  for (const name of namesAfter(draft.ruleset, FAMILY.note)) {
    const offer = offerOf(draft.classScopes, FAMILY.note, name);
    // Plain text is a remark on how a pregen was made, and no choice that a level brings.
    if (before && typeof offer.from === "string") continue;
    const had = before ? offerOf(before.everyTrack, FAMILY.note, name).count : 0;
    const heading = draft.label(FAMILY.note + name);
    const more = pickMore(draft, name, offer, had, underHeading(draft, BOX.notes, heading));
    appendUnder(draft, BOX.notes, heading, more);
    if (more.length > 0) draft.changes.push(`${heading}: ${listed(more)}.`);
  }
}

/** Meets requirements that wait on a choice for which no rule has a pick, as a GM's own class may have. */
export function pickRequired(draft: Draft): void {
  const { ruleset } = draft;
  for (const [name, { options }] of ruleset.choices) {
    if (name === CLASS || draft.text(name) || draft.isFixed(name) || !draft.field(name)) continue;
    const narrow = concerning(ruleset, [name]);
    if (narrow.requirements.length === 0) continue;
    const scope = Scope.exactly(narrow, draft.bindings);
    const unmet = unmetRequirements(scope).filter(({ requirement }) => namesBehind(ruleset, requirement).has(name));
    if (unmet.length === 0) continue;
    const mends = shuffled(options, draft.diceFor(name)).find(
      (option) => unmetRequirements(given(scope, { [name]: option })).length < unmet.length,
    );
    if (!mends) continue;
    draft.put(name, mends.name);
    draft.changes.push(`${draft.label(name)}: ${mends.name}.`);
  }
}
