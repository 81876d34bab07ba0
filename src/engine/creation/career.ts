import { Fault } from "../../diagnostics/report.ts";
import { quoted, someOf } from "../../diagnostics/words.ts";
import { type Unmet, unmetRequirements } from "../character/remarks.ts";
import { Scope } from "../character/scope.ts";
import { tracksIn } from "../character/situation.ts";
import { isPicked, type Picked } from "../formula/value.ts";
import { MOST_LEVELS } from "../procedures/hit-points.ts";
import { KNOWN } from "../ruleset/known-names.ts";
import type { ClassTrack } from "../ruleset/procedure.ts";
import { remembered } from "../ruleset/remembered.ts";
import { CLASS, LEVEL, type Ruleset } from "../ruleset/ruleset.ts";
import { readSetting } from "../ruleset/settings.ts";
import { careerText, Draft } from "./draft.ts";
import { newlyUnmet, refusal } from "./legal.ts";
import { given, numberIn } from "./steering.ts";

export function classesOf(ruleset: Ruleset): readonly Picked[] {
  const classes = ruleset.choices.get(CLASS)?.options ?? [];
  if (classes.length > 0) return classes;
  throw new Fault("no-game", "these rules have no classes, so there is no character to make", {
    hint: "Name a base game under game in campaign.yaml.",
  });
}

/** One class with no level, or classes with theirs. */
export function readClasses(ruleset: Ruleset, text: string): Picked | ClassTrack[] {
  const hint = `The classes are ${someOf(classesOf(ruleset).map(({ name }) => name))}.`;
  const named = ruleset.values.get(CLASS);
  try {
    const value = named && readSetting(ruleset, named, text);
    if (value !== undefined && isPicked(value)) return value;
    if (tracksIn(value).length > 0) return tracksIn(value);
  } catch (error) {
    if (!(error instanceof Fault) || error.diagnostic.code !== "unknown-option") throw error;
    throw new Fault("unknown-option", error.message, { hint });
  }
  throw new Fault("unknown-option", `found ${quoted(text)}; expected a class`, { hint });
}

/** A level, with any steps past the limit: `12+1`. */
export function readLevel(text: string): { level: number; extra: number } {
  const [, level, extra = "0"] = /^(\d+)(?:\s*\+\s*(\d+))?$/.exec(text.trim()) ?? [];
  if (Number(level) >= 1) return { level: Number(level), extra: Number(extra) };
  throw new Fault("bad-value", `the level is given as ${quoted(text)}; expected a whole number, 1 or more`, {
    hint: "Give a level such as 1 or 7.",
  });
}

export function scopeOfCareer(ruleset: Ruleset, tracks: readonly ClassTrack[]): Scope {
  const draft = new Draft(ruleset, "");
  draft.setCareer(tracks);
  return draft.scope;
}

const verdicts = remembered<Unmet[]>();

/** What stands against these classes and levels whatever else is chosen. */
function unmetByCareer(ruleset: Ruleset, tracks: readonly ClassTrack[]): Unmet[] {
  return verdicts(ruleset, `${careerText(tracks)} ${tracks[0]?.level}`, () => {
    const atFirst = tracks.flatMap((track) => unmetRequirements(scopeOfCareer(ruleset, [{ ...track, level: 1 }])));
    return newlyUnmet(atFirst, unmetRequirements(scopeOfCareer(ruleset, tracks)));
  });
}

export function isOpen(ruleset: Ruleset, tracks: readonly ClassTrack[]): boolean {
  return tracks.every(({ level }) => level <= MOST_LEVELS) && unmetByCareer(ruleset, tracks).length === 0;
}

export function highestLevel(ruleset: Ruleset, option: Picked): number {
  let level = 1;
  while (isOpen(ruleset, [{ class: option, level: level + 1 }])) level++;
  return level;
}

export function mustBeOpen(ruleset: Ruleset, tracks: readonly ClassTrack[]): void {
  if (isOpen(ruleset, tracks)) return;
  for (const track of tracks) {
    if (isOpen(ruleset, [track])) continue;
    const [name, top] = [track.class.name, highestLevel(ruleset, track.class)];
    const steps = xpForSteps(scopeOfCareer(ruleset, [{ ...track, level: top }]), 1) !== undefined;
    throw new Fault("illegal-character", `the ${name} class has levels 1 to ${top}, and no level ${track.level}`, {
      hint: `Ask for level ${top} or lower${steps ? `, or for steps past the limit with --set level=${top}+1` : ""}.`,
    });
  }
  throw refusal(
    `nobody can be ${careerText(tracks)}`,
    unmetByCareer(ruleset, tracks),
    "Ask for fewer classes or levels.",
  );
}

/** The experience that brings this many more steps past the level limit, if the rules have such steps. */
export function xpForSteps(scope: Scope, steps: number): number | undefined {
  let now = scope;
  for (let step = 0; step < steps; step++) {
    const xp = numberIn(now, KNOWN.xpNext);
    if (xp === undefined || step >= MOST_LEVELS) return undefined;
    const next = given(scope, { [KNOWN.xp]: xp });
    if ((numberIn(next, KNOWN.extraLevels) ?? 0) <= (numberIn(now, KNOWN.extraLevels) ?? 0)) return undefined;
    now = next;
  }
  return numberIn(now, KNOWN.xp);
}

/** The level that this much experience has earned. */
export function levelForXp(ruleset: Ruleset, option: Picked, xp: number): number {
  const needed = (level: number): number =>
    numberIn(given(Scope.assuming(ruleset), { [CLASS]: option, [LEVEL]: level }), KNOWN.xpNeeded) ?? Infinity;
  let level = 1;
  while (needed(level + 1) <= xp && isOpen(ruleset, [{ class: option, level: level + 1 }])) level++;
  return level;
}
