import { placeAt, type SourceFile } from "../diagnostics/place.ts";
import { Fault } from "../diagnostics/report.ts";

export const DEEPEST_MARKDOWN = 50;
export const DEEPEST_HTML = 400;
export const MOST_MARKS = 3000;
export const LONGEST_BLOCK = 10_000;

const CONTAINER = /[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t]))/y;
const RULE = /^[-*_ \t]*$/;
const NEW_PARAGRAPH = /^[ \t>]*(?:[-+*]|1[.)]|#{1,6})[ \t]+\S/;
const DASHES_OF_A_TABLE = /^(?=.*\|)(?=.*-)[-|: \t>]+$/;
const MARK = /\*{1,8}|(?<![\p{L}\p{N}_])_{1,40}|_(?![\p{L}\p{N}_])|~~|`{1,3}|\]|<[!?]|\{\{/gu;
const NESTING_TAG =
  /<(\/?)(?:div|span|table|[uod]l|blockquote|section|aside|details|center|font|[bius]|em|strong)(?=[\s>])/gi;

function refuse(file: SourceFile, offset: number, message: string, hint: string): Fault {
  return new Fault("limit", message, { place: placeAt(file, offset), hint });
}

/** How many quotations and lists a line opens or goes on with. */
function containersOf(line: string): number {
  let count = 0;
  for (CONTAINER.lastIndex = 0; count <= DEEPEST_MARKDOWN && CONTAINER.test(line); ) count++;
  return count;
}

function checkBlocks(file: SourceFile): void {
  // The parser's time goes by the square of a paragraph's marks, so many long paragraphs count as one too long.
  const allowed = MOST_MARKS ** 2 + 30 * file.text.length;
  let [offset, lines, marks, squares, inTable] = [0, 0, 0, 0, false];
  let indents: number[] = [];
  for (const line of file.text.split("\n")) {
    const indent = line.search(/\S/);
    if (indent < 0) [lines, inTable] = [0, false];
    else if (++lines > LONGEST_BLOCK) {
      const message = `more than ${LONGEST_BLOCK} lines run on here with no empty line between them`;
      throw refuse(file, offset, message, "Divide the table, list or paragraph.");
    }
    const containers = RULE.test(line) ? 0 : containersOf(line);
    if (containers > 0) indents = [...indents.filter((outer) => outer < indent), indent];
    else if (indent === 0) indents = [];
    if (containers + indents.length - 1 > DEEPEST_MARKDOWN) {
      const message = `lists and quotations are nested more than ${DEEPEST_MARKDOWN} deep here`;
      throw refuse(file, offset, message, "Take out some of the marks or the indent at the start of the line.");
    }
    if (indent < 0 || inTable || NEW_PARAGRAPH.test(line)) [squares, marks] = [squares + marks ** 2, 0];
    inTable ||= DASHES_OF_A_TABLE.test(line.slice(0, 2000));
    marks += line.match(MARK)?.length ?? 0;
    if (marks > MOST_MARKS || squares > allowed) {
      const message = `this text has too many marks such as *, _ and ] in one paragraph; the most is ${MOST_MARKS}`;
      throw refuse(file, offset, message, "Put empty lines between the paragraphs.");
    }
    offset += line.length + 1;
  }
}

function checkHtml(file: SourceFile): void {
  let depth = 0;
  for (const { 1: closing, index } of file.text.matchAll(NESTING_TAG)) {
    depth = Math.max(0, depth + (closing ? -1 : 1));
    if (depth > DEEPEST_HTML)
      throw refuse(file, index, `HTML is nested more than ${DEEPEST_HTML} deep here`, "Close each tag that is opened.");
  }
}

/** Refuses, in one quick pass, text on which the parsers would run out of stack or take minutes. */
export function checkMarkdownLimits(file: SourceFile): void {
  checkBlocks(file);
  checkHtml(file);
}
