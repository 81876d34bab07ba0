import { matchAt } from "../parser/extension.ts";
import { textRule } from "../parser/rules.ts";
import type { Plugin } from "../plugin.ts";

/** A paragraph, a list item or a cell: emphasis does not reach from one to the next. */
const RUN_OF_TEXT = /(?:[^\n|]|\n(?![ \t>]*(?:\n|[-+*#] |\d{1,9}[.)] )))+/g;
const LONE_STAR = /`[^`]{0,200}`|(?<![\\*])\*(?!\*)/g;
/** Other scripts put no spaces round a stressed word. */
const FACTOR = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d½¼¾`;
const BETWEEN_FACTORS = new RegExp(String.raw`(?<=[${FACTOR})%])\*[${FACTOR}(]`, "uy");
/** Either star of a word such as `un*heard*of`, whose first part is too short to be a name. */
const IN_A_WORD =
  /(?<=(?<![\p{L}\d]\*?)\p{L}\p{Ll}{0,2})\*\p{Ll}+\*\p{Ll}|(?<=(?<![\p{L}\d]\*?)\p{L}\p{Ll}{0,2}\*\p{Ll}{1,30})\*\p{Ll}/uy;

/** The offsets of the stars that stand between two factors, less those that emphasis needs for its other end. */
function timesSignsIn(run: string): number[] {
  const signs: number[] = [];
  let open: number | undefined;
  for (const { 0: found, index } of run.matchAll(LONE_STAR)) {
    if (found !== "*") continue;
    const [mayOpen, mayClose] = [/[^\s.,:;)]/.test(run[index + 1] ?? ""), /[^\s(["“]/.test(run[index - 1] ?? "")];
    if (matchAt(BETWEEN_FACTORS, run, index) && !matchAt(IN_A_WORD, run, index)) signs.push(index);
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
