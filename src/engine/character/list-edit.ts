// templates/script/lists.js does the same in a viewer.

/** What a player has made of a list that the rules work out, such as a character's languages. */
export interface ListEdit {
  /** The list as the player left it. */
  readonly typed: string;
  /** What the rules gave then. The lines in which the two differ are the player's doing. */
  readonly rules: string;
  /** What the rules gave when it was last worked out. */
  readonly latest: string;
}

const keyOf = (item: string): string => item.toLowerCase().replace(/\s+/g, " ");
const cut = (text: string, at: RegExp): string[] =>
  text
    .split(at)
    .map((item) => item.trim())
    .filter(Boolean);
const COMMA = /,(?!\d)/;

export function hasItem(items: readonly string[], item: string): boolean {
  return items.some((each) => keyOf(each) === keyOf(item));
}

/** In a box of several lines, a line is one item, unless it has some of the `known` ones strung together. */
export function itemsIn(text: string, isMultiline: boolean, known: readonly string[] = []): string[] {
  if (!isMultiline) return cut(text, /[\r\n;]|,(?!\d)/);
  const countKnown = (items: readonly string[]): number => items.filter((item) => hasItem(known, item)).length;
  return cut(text, /[\r\n]/).flatMap((line) => {
    const items = cut(line, /;/).flatMap((part) => (countKnown(cut(part, COMMA)) > 1 ? cut(part, COMMA) : part));
    return hasItem(known, line) || countKnown(items) === 0 ? line : items;
  });
}

/**
 * The latest lines of the rules, less those that the player took out, and then the player's own. While that is what the
 * player left, it stays letter for letter.
 */
export function editedList({ typed, rules, latest }: ListEdit, isMultiline: boolean): string {
  const [then, now] = [itemsIn(rules, isMultiline), itemsIn(latest, isMultiline)];
  const left = itemsIn(typed, isMultiline, [...then, ...now]);
  const items = [
    ...now.filter((item) => hasItem(left, item) || !hasItem(then, item)),
    ...left.filter((item) => !hasItem(then, item) && !hasItem(now, item)),
  ];
  if (items.every((item) => hasItem(left, item)) && left.every((item) => hasItem(items, item))) return typed;
  const isStrung = left.length > 1 && !/[\r\n]/.test(typed.trim());
  return items.join(!isMultiline ? ", " : isStrung ? "; " : "\n") || latest;
}
