/** A number with commas for its thousands, or items with no space between them. */
const GROUPED = /(?<![\p{L}\p{N}_.])[1-9]\d{0,2}(?:,\d{3})+(?![\p{L}\p{N}_])/gu;

/** The functions that make as much sense with one argument fewer. */
const ANY_COUNT = /\b(?:min|max)\s*$/i;

export interface Doubt {
  readonly offset: number;
  readonly text: string;
  readonly message: string;
  readonly hint: string;
}

/** The brackets round a place in a formula: what stands before them, the opening one, and the items inside. */
function bracketsRound(source: string, offset: number): { before: string; opening: string; items: string[] } {
  const open: { at: number; commas: number[] }[] = [];
  for (const { 0: sign, index } of `${source})`.matchAll(/[()[\],]/g)) {
    if (sign === "(" || sign === "[") open.push({ at: index, commas: [] });
    else if (sign === ",") open.at(-1)?.commas.push(index);
    else {
      const closed = open.pop();
      if (!closed || closed.at > offset || index < offset) continue;
      const edges = [closed.at, ...closed.commas, index];
      const items = edges.slice(1).map((end, at) => source.slice((edges[at] as number) + 1, end));
      return { before: source.slice(0, closed.at), opening: source.charAt(closed.at), items };
    }
  }
  return { before: "", opening: "", items: [] };
}

function isInOrder(numbers: readonly number[]): boolean {
  const steps = numbers.slice(1).map((number, at) => number - (numbers[at] as number));
  return steps.every((step) => step >= 0) || steps.every((step) => step <= 0);
}

/** Whether a formula with no space after any comma makes sense with these figures as one number. */
function mayBeOneNumber(source: string, offset: number, text: string): boolean {
  const { before, opening, items } = bracketsRound(source, offset);
  const groups = text.split(",");
  // Nothing is left to choose from or to list in `max(1,500)` or `[100,200]`, if that is one number.
  if (items.length === groups.length && (groups.length === 2 || groups[0]?.length === 3)) return false;
  if (opening === "(") return ANY_COUNT.test(before);
  // After a name, square brackets hold a table's keys, whose number is checked.
  if (opening !== "[" || /(?<!\b(?:in|and|or|not))(?<=[\p{L}\p{N}_\]])\s*$/iu.test(before)) return false;
  const numbers = items.map(Number);
  if (numbers.some(Number.isNaN)) return groups[0]?.length === 1;
  // Lists of numbers mostly rise or fall throughout, as `[25,50,100]` does and `[500,1,500]` does not.
  return !isInOrder(numbers) && (groups[0]?.length ?? 0) < 3;
}

/**
 * Where commas part items, `1,500` may be one number or two. It is taken for two only when no comma has a space after
 * it, the second does not start with 0, and one number would make no sense there, as in `clamp(x,1,100)`.
 */
export function doubtfulThousands(source: string): Doubt | undefined {
  const spaced = /,\s/.test(source) || !/[([]/.test(source);
  for (const { 0: text, index } of source.matchAll(GROUPED)) {
    if (!spaced && !text.includes(",0") && !mayBeOneNumber(source, index, text)) continue;
    return {
      offset: index,
      text,
      message: `"${text}" may be one number or several, since commas part the items here`,
      hint: `Write ${text.replaceAll(",", "")} for one number, or ${text.replaceAll(",", ", ")} for several.`,
    };
  }
  return undefined;
}
