// The players' page imports this too, so it uses no Node API.
import { UNKNOWN } from "../../engine/character/entries.ts";
import { Fraction } from "../../engine/dice/fraction.ts";
import { ANY, DICE, NUMBER, TEXT, YES_NO } from "../../engine/formula/type.ts";
import { AT_FAULT, NONE } from "../../engine/formula/value.ts";
import { PROCEDURES } from "../../engine/procedures/all.ts";
import type { SheetKit } from "../sheet/form/kit.ts";

/** What the page holds as data. Its files are in blocks of their own. */
export interface PageData extends Omit<SheetKit, "printed" | "font"> {
  readonly order: readonly string[];
}

/** A number stands for the entry at that place, so what was shared is shared again. */
type Entry = string | number | boolean | null | [tag: string, ...parts: (number | string)[]];

/** The engine's own objects, which it may know by their identity. */
const KNOWN: readonly unknown[] = [NONE, AT_FAULT, UNKNOWN, NUMBER, DICE, YES_NO, TEXT, ANY, ...PROCEDURES];

/** Plain data, maps, sets and fractions as JSON. `standIn` gives what is written in place of each object. */
export function pack(root: unknown, standIn: (object: object) => object = (object) => object): string {
  const entries: Entry[] = [];
  const places = new Map<unknown, number>();
  const entryOf = (value: unknown): Entry => {
    if (value === undefined) return ["undefined"];
    if (typeof value === "number" && !Number.isFinite(value)) return ["number", String(value)];
    if (value === null || ["string", "number", "boolean"].includes(typeof value)) return value as Entry;
    if (KNOWN.includes(value)) return ["known", KNOWN.indexOf(value)];
    if (value instanceof Fraction) return ["fraction", String(value.top), String(value.bottom)];
    if (value instanceof Map) return ["map", ...[...value].flat().map(placeOf)];
    if (value instanceof Set) return ["set", ...[...value].map(placeOf)];
    if (Array.isArray(value)) return ["list", ...Array.from(value, placeOf)];
    if (Object.getPrototypeOf(value) !== Object.prototype) throw new Error(`a page cannot hold ${String(value)}`);
    return ["object", ...Object.entries(value).flatMap((pair) => (pair[1] === undefined ? [] : pair.map(placeOf)))];
  };
  function placeOf(original: unknown): number {
    const known = places.get(original);
    if (known !== undefined) return known;
    const isOpen = typeof original === "object" && original !== null && !KNOWN.includes(original);
    const value = isOpen ? standIn(original) : original;
    let at = places.get(value);
    if (at === undefined) {
      at = entries.push(null) - 1;
      places.set(value, at).set(original, at);
      entries[at] = entryOf(value);
    }
    return at;
  }
  placeOf(root);
  return JSON.stringify(entries);
}

function shellOf(entry: Entry): unknown {
  if (!Array.isArray(entry)) return entry;
  const [tag, first = 0, second = 1] = entry;
  if (tag === "number") return Number(first);
  if (tag === "known") return KNOWN[Number(first)];
  if (tag === "fraction") return new Fraction(BigInt(first), BigInt(second));
  if (tag === "map") return new Map();
  if (tag === "set") return new Set();
  return tag === "list" ? [] : tag === "object" ? {} : undefined;
}

export function unpack<T>(text: string): T {
  const entries: Entry[] = JSON.parse(text);
  const made = entries.map(shellOf);
  for (const [at, entry] of entries.entries()) {
    if (!Array.isArray(entry)) continue;
    const [tag, shell] = [entry[0], made[at]];
    const part = (place: number): unknown => made[entry[place] as number];
    for (let place = 1; place < entry.length; place++) {
      if (tag === "list") (shell as unknown[]).push(part(place));
      else if (tag === "set") (shell as Set<unknown>).add(part(place));
      else if (tag === "map") (shell as Map<unknown, unknown>).set(part(place), part(++place));
      else if (tag === "object") (shell as Record<string, unknown>)[part(place) as string] = part(++place);
    }
  }
  return made[0] as T;
}
