import { type Plain, readPlainYaml } from "../yaml/plain.ts";

/** A creature's keys, as they were typed but for their case. */
export type Fields = ReadonlyMap<string, Plain>;

export const LINK = /!?\[\[[^[\]\n]{1,300}\]\]|!?\[[^[\]\n]{0,300}\]\([^()\n]{1,300}\)/g;
/** In a link these are not YAML's. Each is swapped for one letter of private use, so that every place stays true. */
const MARKS = "![]#:,|";
const FIRST_STAND_IN = 0xf8f0;

function withLinks(value: Plain): Plain {
  if (typeof value === "string")
    return value.replace(/[\uf8f0-\uf8f6]/g, (standIn) => MARKS.charAt(standIn.charCodeAt(0) - FIRST_STAND_IN));
  if (value instanceof Map) return new Map([...value].map(([key, inner]) => [withLinks(key), withLinks(inner)]));
  return value?.map(withLinks) ?? null;
}

/** `desc: *Hit:* 5` and `desc: Bite: +4` are not YAML, but what they mean is plain. */
function withQuotes(yaml: string): string {
  return yaml.replace(/^( {0,20}(?:- )?\w[^:\n]{0,60}: +)([^\s"'[{|>].*)$/gm, (line, key: string, value: string) =>
    /^[*`&%@]|:(?: |$)/.test(value) ? key + JSON.stringify(value) : line,
  );
}

/** The YAML of the Fantasy Statblocks plugin, in which a link needs no quotes. A number is where it goes wrong. */
export function readCreature(yaml: string): Fields | number {
  const text = yaml.replace(LINK, (link) =>
    link.replace(/[![\]#:,|]/g, (mark) => String.fromCharCode(FIRST_STAND_IN + MARKS.indexOf(mark))),
  );
  const asTyped = readPlainYaml(text);
  const mended = typeof asTyped === "number" ? readPlainYaml(withQuotes(text)) : asTyped;
  const read = typeof mended === "number" ? asTyped : mended;
  if (!(read instanceof Map)) return typeof read === "number" ? read : 0;
  return new Map([...read].map(([key, value]) => [wordsIn(key).toLowerCase(), withLinks(value)]));
}

export function wordsIn(value: Plain | undefined): string {
  if (typeof value === "string") return /^(?:null|~)$/.test(value) ? "" : value.trim();
  const parts =
    value instanceof Map
      ? [...value].map(([key, inner]) => `${wordsIn(key)} ${wordsIn(inner)}`.trim())
      : (value ?? []).map(wordsIn);
  return parts.filter(Boolean).join(", ");
}

/** Text with each link as its words alone. */
export function withoutLinks(text: string): string {
  return text
    .replace(/\[\[(?:[^[\]|]{0,300}\|)?([^[\]]{1,300})\]\]/g, "$1")
    .replace(/\[([^[\]]{1,300})\]\([^()]{1,300}\)/g, "$1");
}

export function nameOf(fields: Fields): string {
  return withoutLinks(wordsIn(fields.get("name"))).replace(/\s+/g, " ");
}

/** The names of the creatures that this one is based on. Each later one overrides those before it. */
export function basesOf(fields: Fields): string[] {
  return ["extends", "note", "monster", "creature"]
    .flatMap((key) => [fields.get(key) ?? []].flat())
    .map((name) => wordsIn(name).replace(/^\[\[(?:[^|]*\/)?|(?:\.md)?(?:\|.*)?\]\]$/g, ""))
    .filter(Boolean);
}

function traitName(trait: Plain): string {
  return wordsIn(trait instanceof Map ? trait.get("name") : trait).toLowerCase();
}

/** A creature changed by another's keys. `actions+` adds to a list, `actions-` takes from it, and `actions~` replaces. */
export function changedBy(base: Fields, changes: Fields): Fields {
  const fields = new Map(base);
  for (const [typed, value] of changes) {
    const [, key = typed, sign] = /^(.+)([-+~])$/.exec(typed) ?? [];
    const [old, given] = [[fields.get(key) ?? []].flat(), [value].flat()];
    const names = new Set(given.map(traitName));
    const others = old.filter((trait) => !names.has(traitName(trait)));
    const areTraits = given.length > 0 && given.every((trait) => trait instanceof Map && trait.has("name"));
    if (sign === "+") fields.set(key, [...old, ...given]);
    else if (sign === "-") fields.set(key, others);
    else fields.set(key, areTraits ? [...others, ...given] : value);
  }
  return fields;
}
