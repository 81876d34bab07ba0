import type { Character } from "../character/character.ts";
import type { Entries } from "../character/entries.ts";
import type { SavedCharacter } from "../character/json.ts";
import { fieldsByName, suppliedValues } from "../character/json-values.ts";
import { sameText } from "../character/sheet-state.ts";
import { labelOf } from "../formula/names.ts";
import type { Ruleset } from "../ruleset/ruleset.ts";

export interface Change {
  readonly name: string;
  readonly label: string;
  readonly before: string;
  readonly after: string;
}

function differences(ruleset: Ruleset, names: Iterable<string>, before: Entries, after: Entries): Change[] {
  const fields = fieldsByName(ruleset);
  return [...names]
    .map((name) => ({
      name,
      label: (fields.get(name) ?? ruleset.values.get(name))?.label ?? labelOf(name),
      before: before.get(name) ?? "",
      after: after.get(name) ?? "",
    }))
    .filter((change) => !sameText(change.before, change.after));
}

function textsOf(ruleset: Ruleset, { entries }: Character): Entries {
  const supplied = [...suppliedValues(ruleset, entries)].map(([name, { text }]): [string, string] => [name, text]);
  return new Map([...entries, ...supplied]);
}

/** Where the present rules give something other than what the file showed. What it left blank has not changed. */
export function changesSinceSaved(ruleset: Ruleset, { character, shown }: SavedCharacter): Change[] {
  const names = [...shown.keys()].filter((name) => shown.get(name) && !character.entries.get(name));
  return differences(ruleset, names, shown, textsOf(ruleset, character));
}

/** The sheet's results that differ between two states of a character. */
export function changesBetween(ruleset: Ruleset, before: Character, after: Character): Change[] {
  const results = [...fieldsByName(ruleset).keys()].filter((name) => !after.entries.get(name));
  return differences(ruleset, results, textsOf(ruleset, before), textsOf(ruleset, after));
}

/** `Armour class (ac): 5 → 4`. For a box of several lines, only the lines that came and went. */
export function describeChange({ name, label, before, after }: Change): string {
  const [old, now] = [before, after].map((text) => text.split(/\r\n?|\n/).filter(Boolean)) as [string[], string[]];
  const lists = { gains: now.filter((line) => !old.includes(line)), loses: old.filter((line) => !now.includes(line)) };
  const told = Object.entries(lists).flatMap(([verb, lines]) =>
    lines.length > 0 ? `${verb} ${lines.join("; ")}` : [],
  );
  const how =
    Math.max(old.length, now.length) > 1
      ? told.join(", and ") || "in a new order"
      : `${old[0] ?? "blank"} → ${now[0] ?? "blank"}`;
  return `${label} (${name}): ${how}`;
}
