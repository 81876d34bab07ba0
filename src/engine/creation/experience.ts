import type { Character } from "../character/character.ts";
import { KNOWN } from "../ruleset/known-names.ts";
import { classXpName, type Step } from "./advance.ts";
import { scopeOfCareer, xpForSteps } from "./career.ts";
import type { Draft } from "./draft.ts";
import { given, numberIn } from "./steering.ts";

/** Whether a count of experience is the player's. A pregen's is not, while it is just what its level needs. */
export function isKeptByPlayer(draft: Draft, { seed }: Character, name: string = KNOWN.xp, at = -1): boolean {
  if (!draft.text(name)) return false;
  const track = draft.scope.everyTrack.at(at) ?? draft.scope;
  const needed = numberIn(track, KNOWN.xpNeeded) ?? 0;
  const steps = numberIn(track, KNOWN.extraLevels) ?? 0;
  const written = steps > 0 ? xpForSteps(given(draft.scope, { [KNOWN.xp]: needed }), steps) : needed;
  return seed === undefined || numberIn(draft.scope, name) !== written;
}

function raiseOrTell(draft: Draft, name: string, needed: number, isKept: boolean): void {
  const now = numberIn(draft.scope, name);
  if (now !== undefined && now >= needed) return;
  if (!isKept) draft.change(name, needed);
  else if (now !== undefined)
    draft.changes.push(`${draft.label(name)}: still ${now}, which is ${needed - now} short of the ${needed} needed.`);
}

/**
 * Experience that a player keeps is left as it is. Any other rises to what the new level needs, unless it `isSet`. A
 * new class that has its own count starts it, and the old count moves to the old class's box.
 */
export function earnXp(draft: Draft, character: Character, { tracks, at, extra }: Step, isSet: boolean): void {
  if (extra > 0) {
    const unearned = extra - (numberIn(draft.scope, KNOWN.extraLevels) ?? 0);
    if (!isSet && unearned > 0)
      raiseOrTell(draft, KNOWN.xp, xpForSteps(draft.scope, unearned) ?? 0, isKeptByPlayer(draft, character));
    return;
  }
  const needed = numberIn(scopeOfCareer(draft.ruleset, tracks).everyTrack[at] ?? draft.scope, KNOWN.xpNeeded) ?? 0;
  const former = at === draft.tracks.length ? classXpName(draft, draft.tracks.at(-1)) : undefined;
  if (former) {
    const xp = numberIn(draft.scope, KNOWN.xp) ?? numberIn(draft.scope, KNOWN.xpNeeded) ?? 0;
    const kept = Math.max(xp, numberIn(draft.scope, former) ?? 0);
    draft.change(former, kept, `Experience kept as ${draft.tracks.at(-1)?.class.name}`);
    draft.change(KNOWN.xp, needed);
    return;
  }
  const own = classXpName(draft, tracks[at]);
  const name = own && (at < tracks.length - 1 || draft.text(own)) ? own : KNOWN.xp;
  if (!isSet || name !== KNOWN.xp)
    raiseOrTell(draft, name, needed, isKeptByPlayer(draft, character, name, name === own ? at : -1));
}
