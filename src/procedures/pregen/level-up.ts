import type { Character } from "../../character/character.ts";
import { unmetRequirements } from "../../character/remarks.ts";
import type { Scope } from "../../character/scope.ts";
import { Fault } from "../../diagnostics/report.ts";
import { listed, quoted } from "../../diagnostics/words.ts";
import { valueName } from "../../formula/names.ts";
import type { Picked } from "../../formula/value.ts";
import { missingInput } from "../../formula/why-blank.ts";
import { KNOWN } from "../../ruleset/known-names.ts";
import { type ClassTrack, NotKnown } from "../../ruleset/procedure.ts";
import { CLASS, LEVEL, type Ruleset } from "../../ruleset/ruleset.ts";
import { advance, classXpName, type Step } from "./advance.ts";
import { readSet } from "./asked.ts";
import { isOpen, mustBeOpen, readClasses, readLevel, scopeOfCareer, xpForSteps } from "./career.ts";
import { careerText, Draft } from "./draft.ts";
import { allowForScores, keepTotals, poolNow, poolOf, totalsOnSheet } from "./health.ts";
import { newlyUnmet, refusal } from "./legal.ts";
import { takeSteps } from "./make.ts";
import { extendWorkedLists, makePicks, pickRequired, pickUnboxed, writeNotes } from "./picks.ts";
import { trainWeapons } from "./proficiencies.ts";
import type { Advancement, LevelRequest } from "./request.ts";
import { fillSpells } from "./spells.ts";
import { numberIn, wordsIn } from "./steering.ts";

function lacking(draft: Draft, name: string): Fault {
  const label = draft.ruleset.values.get(name)?.label ?? name;
  const found = draft.text(name)
    ? `has ${quoted(draft.text(name))} for ${label}, which cannot be read`
    : `has no ${label}`;
  return new Fault("incomplete-character", `the sheet ${found}, and the new level depends on it`, {
    hint: `Fill in ${label} on the sheet, save it, and try again.`,
  });
}

/** The character as it stands, with its classes read from the sheet. */
function draftOf(ruleset: Ruleset, { entries }: Character, seed: string): Draft {
  const draft = new Draft(ruleset, seed, entries);
  if (!draft.text(CLASS)) throw lacking(draft, CLASS);
  const classes = readClasses(ruleset, draft.text(CLASS));
  if (Array.isArray(classes)) draft.setCareer(classes);
  else {
    if (!draft.text(LEVEL)) throw lacking(draft, LEVEL);
    const { level, extra } = readLevel(draft.text(LEVEL));
    draft.setCareer([{ class: classes, level }]);
    takeSteps(draft, extra);
  }
  return draft;
}

function withLevelIn(tracks: readonly ClassTrack[], option: Picked): Step {
  const at = tracks.findIndex((track) => track.class === option);
  const level = (tracks[at]?.level ?? 0) + 1;
  return at < 0
    ? { tracks: [...tracks, { class: option, level }], at: tracks.length, extra: 0 }
    : { tracks: tracks.with(at, { class: option, level }), at, extra: 0 };
}

/**
 * The steps past the limit whose hit points the character has. A player writes in the new XP before asking for the
 * step, so XP alone would give one too many.
 */
function stepsTaken({ entries, rolls }: Character, earned: number): number {
  const told = [entries.get(LEVEL) ?? "", ...rolls.map(({ label }) => label)].flatMap(
    (text) => /\d\+(\d+)/.exec(text)?.[1] ?? [],
  );
  return Math.min(
    earned,
    told.length > 0 || rolls.length > 0 ? Math.max(0, ...told.map(Number)) : Math.max(0, earned - 1),
  );
}

function stepFor(draft: Draft, character: Character, asked: string | undefined): Step {
  const { ruleset, tracks } = draft;
  const classes = asked === undefined ? (tracks.at(-1) as ClassTrack).class : readClasses(ruleset, asked);
  const spelt = (career: readonly ClassTrack[]): string =>
    career.map((track) => `${track.class.name} ${track.level}`).join("/");
  const step = Array.isArray(classes)
    ? classes.map((track) => withLevelIn(tracks, track.class)).find((each) => spelt(each.tracks) === spelt(classes))
    : withLevelIn(tracks, classes);
  if (!step) {
    throw new Fault("illegal-character", `${quoted(asked ?? "")} is not one level on from ${spelt(tracks)}`, {
      hint: "Name only the class that gains the level.",
    });
  }
  if (draft.scope.everyTrack[step.at]?.read(KNOWN.classEarnsXp) === false && classXpName(draft, tracks[step.at])) {
    throw new Fault("illegal-character", `${tracks[step.at]?.class.name} is a former class, and gains no more levels`, {
      hint: `Advance as ${tracks.at(-1)?.class.name}.`,
    });
  }
  if (!isOpen(ruleset, step.tracks) && step.at === tracks.length - 1) {
    const extra = stepsTaken(character, numberIn(draft.scope, KNOWN.extraLevels) ?? 0) + 1;
    if (xpForSteps(draft.scope, 1) !== undefined) return { tracks, at: step.at, extra };
  }
  mustBeOpen(ruleset, step.tracks);
  return step;
}

/** Experience rises to what the new level needs, and never falls, unless a new class starts its own count. */
function earnXp(draft: Draft, { tracks, at, extra }: Step): void {
  const xp = numberIn(draft.scope, KNOWN.xp);
  if (extra > 0) {
    if (extra > (numberIn(draft.scope, KNOWN.extraLevels) ?? 0))
      draft.change(KNOWN.xp, xpForSteps(draft.scope, 1) ?? 0);
    return;
  }
  const needed = numberIn(scopeOfCareer(draft.ruleset, tracks).everyTrack[at] ?? draft.scope, KNOWN.xpNeeded) ?? 0;
  const former = at === draft.tracks.length ? classXpName(draft, draft.tracks.at(-1)) : undefined;
  if (former) {
    const kept = Math.max(xp ?? numberIn(draft.scope, KNOWN.xpNeeded) ?? 0, numberIn(draft.scope, former) ?? 0);
    draft.change(former, kept, `Experience kept as ${draft.tracks.at(-1)?.class.name}`);
    draft.change(KNOWN.xp, needed);
    return;
  }
  const own = classXpName(draft, tracks[at]);
  const name = own && (at < tracks.length - 1 || draft.text(own)) ? own : KNOWN.xp;
  const now = numberIn(draft.scope, name);
  if (now === undefined ? !draft.text(name) : now < needed) draft.change(name, needed);
}

function scoreTotal(scope: Scope): number {
  return wordsIn(scope, KNOWN.abilityNames).reduce((total, name) => total + (numberIn(scope, valueName(name)) ?? 0), 0);
}

function headline(draft: Draft, { tracks, at, extra }: Step): string {
  const { class: option, level } = tracks[at] as ClassTrack;
  const now = `${option.name} ${level}${extra > 0 ? `+${extra}` : ""}`;
  if (at === draft.tracks.length) return `A new class: ${now}, after ${careerText(draft.tracks)}.`;
  return `Level: ${option.name} ${extra === 0 ? level - 1 : extra === 1 ? level : `${level}+${extra - 1}`} → ${now}.`;
}

function gainOneLevel(draft: Draft, character: Character, request: LevelRequest): void {
  const set = readSet(draft.ruleset, request.set);
  const step = stepFor(draft, character, set.get(CLASS) ?? request.class);
  if (set.has(LEVEL))
    throw new Fault("bad-value", "the level cannot be set while gaining one", {
      hint: "Leave it out: a character rises one level at a time.",
    });
  set.delete(CLASS);
  draft.changes.push(headline(draft, step));
  pickUnboxed(draft);
  const before = draft.scope;
  const pool = poolOf(draft);
  const typed = draft.text(pool) ? numberIn(before, pool) : undefined;
  if (draft.text(pool) && typed === undefined) throw lacking(draft, pool);
  const { totals, known } = totalsOnSheet(draft);
  const poolBefore = poolNow(draft, totals);
  earnXp(draft, step);
  for (const [name, text] of set)
    if (draft.text(name) !== text) draft.changes.push(`${draft.label(name)}: set to ${text}.`);
  draft.fix(set);
  allowForScores(draft, totals, before, draft.scope);
  advance(draft, totals, { ...step, raised: Math.max(0, scoreTotal(draft.scope) - scoreTotal(before)) });
  const hp = (typed ?? poolBefore) + poolNow(draft, totals) - poolBefore;
  const label = draft.ruleset.values.get(pool)?.label;
  if (hp === typed && !draft.isFixed(pool)) draft.changes.push(`${label}: still ${hp}.`);
  draft.change(pool, hp, label);
  keepTotals(draft, totals, known);
  makePicks(draft, before);
  extendWorkedLists(draft, before);
  if (step.at === before.everyTrack.length) pickRequired(draft);
  writeNotes(draft, before);
  trainWeapons(draft, before);
  fillSpells(draft);
  const unmet = newlyUnmet(unmetRequirements(before), unmetRequirements(draft.scope));
  if (unmet.length > 0)
    throw refusal("this level cannot be taken", unmet, "Take it in another class, or change what was set.");
  const features = wordsIn(draft.scope, KNOWN.features).filter(
    (feature) => !wordsIn(before, KNOWN.features).includes(feature),
  );
  if (features.length > 0) draft.changes.push(`New features: ${listed(features)}.`);
}

/** Advances a character by one level, or one step past its limit. What the player wrote is kept, and lists only grow. */
export function levelUp(ruleset: Ruleset, character: Character, request: LevelRequest): Advancement {
  const draft = draftOf(ruleset, character, request.seed);
  try {
    gainOneLevel(draft, character, request);
  } catch (error) {
    const input = error instanceof NotKnown ? missingInput(error.blank) : undefined;
    throw input ? lacking(draft, input) : error;
  }
  return { character: draft.character(character.seed, character.rolls), rolls: draft.rolls, changes: draft.changes };
}
