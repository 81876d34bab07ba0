import { textRule } from "../parser/rules.ts";
import type { Plugin } from "../plugin.ts";

/** A paragraph, a list item or a cell: emphasis does not reach from one to the next. */
const RUN_OF_TEXT = /(?:[^\n|]|\n(?![ \t>]*(?:\n|[-+*#] |\d{1,9}[.)] )))+/g;
const LONE_STAR = /`[^`]{0,200}`|(?<![\\*])\*(?!\*)/g;
const FACTOR_BEFORE = /[\p{L}\d)%½¼¾]$/u;
const FACTOR_AFTER = /^[\p{L}\d(½¼¾]/u;

/** The offsets of the stars that stand between two factors, less those that emphasis needs for its other end. */
function timesSignsIn(run: string): number[] {
  const signs: number[] = [];
  let open: number | undefined;
  for (const { 0: found, index } of run.matchAll(LONE_STAR)) {
    if (found !== "*") continue;
    const [before, after] = [run.slice(Math.max(0, index - 30), index), run.slice(index + 1, index + 31)];
    // Two stars in one word, with no number beside them, stress a part of it.
    const isInWord = /\*\p{L}+$/u.test(before) || /^\p{L}+\*/u.test(after);
    const isBesideNumber = /\d$/.test(before) || /^\d/.test(after);
    const [mayOpen, mayClose] = [/^[^\s.,:;)]/.test(after), /[^\s(["“]$/.test(before)];
    if (FACTOR_BEFORE.test(before) && FACTOR_AFTER.test(after) && (isBesideNumber || !isInWord)) signs.push(index);
    else if (open !== undefined && mayClose) open = undefined;
    else if (mayOpen) open = index;
    // It started in the middle of a word, as in `H*it:*`.
    else if (mayClose && /\p{L}/u.test(run[(signs.at(-1) ?? Number.NaN) + 1] ?? "")) signs.pop();
  }
  // It ends in the middle of one, as in `*Fireball*(3)`.
  const end = open === undefined ? undefined : signs.find((at) => at > open);
  return signs.filter((at) => at !== end);
}

/** In `3d6*10 gp or 2d6*10 gp` the stars multiply. CommonMark would drop them, and stress what lies between. */
export const timesSigns: Plugin = {
  syntax({ text }) {
    if (!/[\p{L}\d)%½¼¾]\*[\p{L}\d(½¼¾]/u.test(text)) return [];
    const signs = new Set(
      [...text.matchAll(RUN_OF_TEXT)].flatMap(({ 0: run, index }) => timesSignsIn(run).map((at) => index + at)),
    );
    return [textRule("*", (start) => (signs.has(start) ? { start, end: start + 1, isLiteral: true } : undefined))];
  },
};
