import { nameKey } from "../formula/names.ts";
import type { Draft } from "./draft.ts";

/**
 * The items of a list as a player may have written it: parted by lines, semicolons or commas, with `×2` for repeats.
 * `isName` tells a name that has a comma in it from two items.
 */
export function itemsOf(text: string, isName: (text: string) => boolean = () => false): string[] {
  const countless = (item: string): string => item.replace(/\s*(?:[×x]\s?\d+|\(\d+\))$/, "").trim();
  return text
    .split(/[\r\n]+|;(?![^(]*\))/)
    .map((part) => part.replace(/^[^:(]{1,24}:/, "").trim())
    .flatMap((part) => (isName(countless(part)) ? [part] : part.split(/,(?![^(]*\))/)))
    .flatMap((item) => {
      const times = Number(/\d+/.exec(item.trim().slice(countless(item).length))?.[0] ?? 1);
      return countless(item) ? Array<string>(Math.min(times, 99)).fill(countless(item)) : [];
    });
}

export function hasName(names: readonly string[], name: string): boolean {
  return names.some((each) => nameKey(each) === nameKey(name));
}

/** Each item once, with how many there are. */
export function tallied(items: readonly string[]): string[] {
  return [...new Set(items)].map((item) => {
    const times = items.filter((each) => each === item).length;
    return times > 1 ? `${item} ×${times}` : item;
  });
}

/** Adds to the end of what is written in a box. */
export function append(draft: Draft, name: string, items: readonly string[], between = "; "): void {
  const written = draft.entries.get(name) ?? "";
  if (items.length > 0) draft.put(name, [...(written.trim() ? [written] : []), ...items].join(between));
}

/** What follows `heading:` on its line of a box. */
export function underHeading(draft: Draft, name: string, heading: string): string {
  const lines = draft.text(name).split(/[\r\n]+/);
  return lines.filter((line) => line.startsWith(`${heading}:`)).join("\n");
}

/** Adds to the line of a box that has this heading, or else starts one. */
export function appendUnder(draft: Draft, name: string, heading: string, items: readonly string[]): void {
  if (items.length === 0) return;
  const parts = (draft.entries.get(name) ?? "").split(/([\r\n]+)/);
  const at = parts.findIndex((line) => line.startsWith(`${heading}:`));
  if (at < 0) append(draft, name, [`${heading}: ${items.join("; ")}`], "\n");
  else draft.put(name, parts.with(at, [parts[at], ...items].join("; ")).join(""));
}
