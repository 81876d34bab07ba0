import { Fault } from "../../diagnostics/report.ts";
import { describeDice } from "../dice/describe.ts";
import { Fraction } from "../dice/fraction.ts";
import { spend } from "../dice/work.ts";
import { isDice, isList, type Value } from "./value.ts";

export const MOST_LIST_ITEMS = 10_000;
export const MOST_TEXT = 100_000;
const MOST_TEXT_IN_A_LIST = 1_000_000;

export function limitedLength(length: number): void {
  if (length > MOST_LIST_ITEMS) {
    throw new Fault("limit", `this list would have ${length} items; the most is ${MOST_LIST_ITEMS}`, {
      hint: "Use a shorter list.",
    });
  }
  spend(length);
}

export function limitedLetters(letters: number, most = MOST_TEXT): void {
  if (letters > most)
    throw new Fault("limit", `this text would be longer than ${most} letters`, { hint: "Join less text." });
  spend(letters);
}

/** About how many figures a fraction has. */
export function figuresIn({ top, bottom }: Fraction): number {
  return top.toString(16).length + bottom.toString(16).length;
}

/** Lists inside it count in full: a list that holds another twice over doubles at no cost, until it is printed. */
export function limitedList(list: readonly Value[]): readonly Value[] {
  let [items, letters] = [0, 0];
  const measure = (value: Value): void => {
    items++;
    if (typeof value === "string") letters += value.length;
    else if (value instanceof Fraction) letters += figuresIn(value);
    else if (isDice(value)) letters += describeDice(value).length;
    else if (isList(value)) value.forEach(measure);
    if (items > MOST_LIST_ITEMS) limitedLength(Math.max(items, list.length));
    if (letters > MOST_TEXT_IN_A_LIST) limitedLetters(letters, MOST_TEXT_IN_A_LIST);
  };
  list.forEach(measure);
  spend(items + letters);
  return list;
}
