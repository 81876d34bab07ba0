import { valueName } from "../formula/names.ts";
import { NAME, type Ruleset } from "../ruleset/ruleset.ts";
import type { Character, RecordedRoll } from "./character.ts";
import { checksumOf, withChecksum } from "./checksum.ts";
import type { Entries } from "./entries.ts";
import { fieldsByName, isWorkedOut, type JsonValue, jsonOfEntry, suppliedValues, textOfJson } from "./json-values.ts";

export const JSON_FORMAT = 1;

/** How a character's file names its rules. It holds no path, since the file is sent to others. */
export interface CampaignMark {
  readonly name: string;
  readonly fingerprint?: string;
}

export interface CharacterJson {
  readonly format: number;
  readonly seed: string | null;
  readonly campaign: CampaignMark | null;
  readonly values: Readonly<Record<string, JsonValue>>;
  readonly typed_over: readonly string[];
  /** The names that the engine supplied, so that one which the rules later drop is not taken for the player's. */
  readonly worked_out: readonly string[];
  readonly rolls: readonly RecordedRoll[];
  /** A hash of the rest, which tells a file that was edited from one that was not. Reading ignores it. */
  readonly checksum?: string;
}

/** A character from a file, with what the file showed for each worked-out name that was not typed over. */
export interface SavedCharacter {
  readonly character: Character;
  readonly shown: Entries;
}

export function characterJson(ruleset: Ruleset, character: Character, campaign?: CampaignMark): CharacterJson {
  const { seed, entries, rolls } = character;
  const fields = fieldsByName(ruleset);
  const supplied = suppliedValues(ruleset, entries);
  const typed = new Map([...entries].filter(([name, text]) => text !== "" && !ruleset.values.get(name)?.secret));
  const values: [string, JsonValue][] = [];
  for (const name of new Set([...fields.keys(), ...typed.keys(), ...supplied.keys()])) {
    const text = typed.get(name);
    const json = text ? jsonOfEntry(text, fields.get(name) ?? ruleset.values.get(name)) : supplied.get(name)?.json;
    if (json !== undefined) values.push([name, json]);
  }
  return withChecksum({
    format: JSON_FORMAT,
    seed: seed ?? null,
    campaign: campaign ?? null,
    values: Object.fromEntries(values),
    typed_over: [...typed.keys()].filter((name) => isWorkedOut(fields.get(name), ruleset.values.get(name))),
    worked_out: [...supplied.keys()],
    rolls,
  });
}

/** A sheet whose rules are not to hand: what it shows, with whatever looks like a number taken for one. */
export function uncheckedJson(
  { character, shown }: SavedCharacter,
  typedOver: readonly string[],
  campaign?: CampaignMark,
): CharacterJson {
  const guess = (text: string): JsonValue =>
    /^[-+]?(0|[1-9]\d{0,14})(\.\d+)?%?$/.test(text) ? parseFloat(text) : text;
  const texts = [...character.entries, ...shown].filter(([, text]) => text !== "");
  return withChecksum({
    format: JSON_FORMAT,
    seed: character.seed ?? null,
    campaign: campaign ?? null,
    values: Object.fromEntries(texts.map(([name, text]) => [name, name === NAME ? text : guess(text)])),
    typed_over: typedOver,
    worked_out: [...shown.keys()].filter((name) => shown.get(name)),
    rolls: character.rolls,
  });
}

/** The character that JSON describes under these rules. A worked-out value counts only if it is typed over. */
export function characterFromJson(ruleset: Ruleset, json: CharacterJson): SavedCharacter {
  const fields = fieldsByName(ruleset);
  const isKnown = (name: string): boolean => fields.has(name) || ruleset.values.has(name);
  const known = (name: string): string => (!isKnown(name) && isKnown(valueName(name)) ? valueName(name) : name);
  const [typedOver, workedOut] = [new Set(json.typed_over.map(known)), new Set(json.worked_out.map(known))];
  const values = new Map(Object.entries(json.values).map(([name, value]) => [known(name), value]));
  const textOf = (name: string): string => {
    const [field, named] = [fields.get(name), ruleset.values.get(name)];
    const value = values.get(name) ?? null;
    if (value === false && field?.kind === "checkbox" && !field.ticked) return "";
    return textOfJson(value, (field ?? named)?.format, field?.kind === "multiline");
  };
  const isResult = (name: string): boolean =>
    !typedOver.has(name) &&
    (isKnown(name) ? isWorkedOut(fields.get(name), ruleset.values.get(name)) : workedOut.has(name));
  const entriesOf = (names: string[]): Entries =>
    new Map(names.map((name): [string, string] => [name, textOf(name)]).filter(([, text]) => text !== ""));

  const own = [...values.keys()].filter((name) => !isResult(name));
  // An input that was left empty is written with its default. It stays empty unless someone has changed it since.
  const defaults = suppliedValues(ruleset, entriesOf(own.filter((name) => !workedOut.has(name))));
  const agrees = (name: string, now: typeof defaults): boolean =>
    JSON.stringify(values.get(name)) === JSON.stringify(now.get(name)?.json);
  const entries = entriesOf(own.filter((name) => !(workedOut.has(name) && agrees(name, defaults))));
  const now = suppliedValues(ruleset, entries);
  const shown = [...values.keys()]
    .filter(isResult)
    .map((name): [string, string] => [name, agrees(name, now) ? (now.get(name)?.text ?? "") : textOf(name)]);
  return { character: { seed: json.seed ?? undefined, entries, rolls: json.rolls }, shown: new Map(shown) };
}

/** JSON that a person can edit: a line for each value and each roll. */
export function jsonText(characters: CharacterJson | readonly CharacterJson[]): string {
  const block = (open: string, lines: readonly string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n  ${lines.join(",\n").replaceAll("\n", "\n  ")}\n${close}`;
  const pair = (key: string, text: string): string => `${JSON.stringify(key)}: ${text}`;
  const pairs = (object: object): string[] => Object.entries(object).map(([k, v]) => pair(k, JSON.stringify(v)));
  const one = (character: CharacterJson): string => {
    const { format, seed, campaign, values, rolls, checksum: _, ...lists } = character;
    const rolled = rolls.map((roll) => JSON.stringify(roll));
    const parts = [
      pair("values", block("{", pairs(values), "}")),
      ...pairs(lists),
      pair("rolls", block("[", rolled, "]")),
      ...pairs({ checksum: checksumOf(character) }),
    ];
    return block("{", [...pairs({ format, seed, campaign }), ...parts], "}");
  };
  return "format" in characters ? one(characters) : block("[", characters.map(one), "]");
}
