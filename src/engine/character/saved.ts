import type { Ruleset } from "../ruleset/ruleset.ts";
import type { Character } from "./character.ts";
import { type Entries, linesOf } from "./entries.ts";
import { followRules, isWorkedList, withoutPlainEdits } from "./lists.ts";

/** A character from a file, with what the file showed for each result that was not typed over, and for each list. */
export interface SavedCharacter {
  readonly character: Character;
  readonly shown: Entries;
}

/** What a file holds, under the present rules. `hasAllResults` is true where a result that it lacks was blank. */
export function underRules(
  ruleset: Ruleset,
  { character, shown }: SavedCharacter,
  hasAllResults: boolean,
): SavedCharacter {
  const all = new Map(shown);
  for (const field of ruleset.sheet?.fields ?? []) {
    const typed = character.entries.get(field.name);
    if (typed && isWorkedList(field)) all.set(field.name, typed);
    else if (!typed && hasAllResults && linesOf(field).length > 0 && !all.has(field.name)) all.set(field.name, "");
  }
  return { character: withoutPlainEdits(followRules(ruleset, character, true), ruleset), shown: all };
}
