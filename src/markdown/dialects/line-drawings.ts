import type { Reading } from "../plugin.ts";
import { isGmLabel } from "../secrets/words.ts";
import type { Edit } from "../source-text.ts";
import { type TypedLine, typedLines } from "../typed-lines.ts";

/** A corner with a piece of wall. */
export const WALL = /\+:?[-=]{2}|[-=]{2}:?\+|\+-\+/;
/** Walls with no more than a few letters for doors. A table's row of dashes starts with a bar, and a sentence with a word. */
const OUTER_WALL = /^ *\+(?:[^\s+]{0,3}[-=]{2}|-\+).*\+/;
const OWN_BLOCK = /^ *(?:#{1,6} +\p{L}|:::|\/\/\/ |!!! |\?\?\?|=== "|```|~~~|<\/?div\b|\\(?:begin|end)\{)/u;
/** In code these marks would be printed, with all that they hide. */
const MAY_HIDE = /%%|<!--|\{[%{:.>]|<[a-z]+[ >]|\[ ?!|\\[a-z]+\{|:::|!!! |\b[gd]m\b/i;

function paragraphsIn(lines: readonly TypedLine[]): TypedLine[][] {
  const paragraphs: TypedLine[][] = [[]];
  for (const line of lines)
    if (line.text === "" || OWN_BLOCK.test(line.text)) paragraphs.push([]);
    else paragraphs.at(-1)?.push(line);
  return paragraphs;
}

/** A map that is drawn with `+`, `-` and `|` becomes code, so that it stays lined up. */
export function fenceDrawings({ source, report }: Reading, isTable: (lines: readonly TypedLine[]) => boolean): void {
  const isWall = ({ text, end }: TypedLine): boolean =>
    text.length < 2000 && OUTER_WALL.test(text) && !source.isCode(end - 1);
  const isDrawn = ({ text }: TypedLine): boolean => WALL.test(text) || /^ *\||\|$|^ {6}/.test(text);
  source.edit(
    paragraphsIn(typedLines(source.text)).flatMap((paragraph): Edit[] => {
      const wall = paragraph.find(isWall);
      if (!wall) return [];
      const isPart = (line: TypedLine): boolean =>
        isDrawn(line) && (line.indent !== wall.indent || /[|+]/.test(line.text));
      const lines = paragraph.slice(paragraph.findIndex(isPart), paragraph.findLastIndex(isPart) + 1);
      const [first, last] = [lines[0], lines.at(-1)];
      const framed = lines.slice(lines.indexOf(wall), lines.findLastIndex(({ text }) => /[|+]/.test(text)) + 1);
      if (!first || !last || lines.length < 3 || isTable(framed)) return [];
      // A mark at the head of a quotation holds for all of it, code and all.
      const isSafe = (wall.depth > 0 ? paragraph.slice(paragraph.indexOf(first)) : paragraph).every(
        ({ text, depth }) => depth === wall.depth && !MAY_HIDE.test(text) && !text.split(/[|:]/).some(isGmLabel),
      );
      if (!isSafe) {
        const message =
          "this drawing is not a regular table, and it may hold a secret, so its lines are not kept as drawn";
        report.warn(
          "drawing",
          source.placeAt(first.start),
          message,
          "To print it as it is, put it between two lines of ```.",
        );
        return [];
      }
      const margin = " ".repeat(lines.reduce((least, { indent }) => Math.min(least, indent), first.indent));
      const fence = `${first.lead}${margin}${"```"}`;
      return [
        { start: first.start, end: first.start, text: `${fence}\n` },
        { start: last.end, end: last.end, text: `\n${fence}` },
      ];
    }),
  );
}
