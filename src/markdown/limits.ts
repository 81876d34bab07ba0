import { placeAt, type SourceFile } from "../diagnostics/place.ts";
import { Fault } from "../diagnostics/report.ts";
import { fencesIn } from "./code.ts";
import { isInside } from "./source-text.ts";

export const DEEPEST_MARKDOWN = 50;
export const DEEPEST_HTML = 400;
export const MOST_MARKS = 500_000;
export const MOST_MARKS_IN_A_PARAGRAPH = 20_000;
export const DEEPEST_IN_A_PARAGRAPH = 200;

const CONTAINER = /[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)]|!!!|\?\?\?\+?|===)(?=[ \t])|\[\^[^\s[\]]{1,999}\]:)/y;
const RULE = /^[-*_ \t]*$/;
/** Each may begin a node of the tree, which takes a hundred times the memory of its text. */
const MARK = /\n+|[*_]+|[|`[<]|~~|==|\{\{/g;
/** The end of a paragraph, a list item or a row; or else a mark inside one. */
const PARAGRAPH_MARK = /(\n[ \t>]{0,80}(?=[\r\n|#]|[-+*] |\d{1,9}[.)] ))|[*_~]+|[[\]]|<!--/g;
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

function checkNesting(file: SourceFile): void {
  let offset = 0;
  let indents: number[] = [];
  for (const line of file.text.split("\n")) {
    // Inside a quotation, a list's indent comes after the quotation's marks.
    const indent = line.search(/[^\s>]/);
    const containers = RULE.test(line) ? 0 : containersOf(line);
    if (containers > 0 && indent >= 0) indents = [...indents.filter((outer) => outer < indent), indent];
    else if (indent === 0) indents = [];
    if (containers + indents.length - 1 > DEEPEST_MARKDOWN) {
      const message = `lists and quotations are nested more than ${DEEPEST_MARKDOWN} deep here`;
      throw refuse(file, offset, message, "Take out some of the marks or the indent at the start of the line.");
    }
    offset += line.length + 1;
  }
}

function checkMarks(file: SourceFile): void {
  let marks = 0;
  for (const { index } of file.text.matchAll(MARK)) {
    if (++marks <= MOST_MARKS) continue;
    const message = `this file has more than ${MOST_MARKS} lines and marks such as *, [ and |`;
    throw refuse(file, index, message, "Split it into several books.");
  }
}

/** By how much a mark deepens the emphasis and brackets that are open. */
function depthAdded(mark: string, before = " ", after = " "): number {
  if (mark === "[" || mark === "]") return mark === "[" ? 1 : -1;
  const [opens, closes] = [/\S/.test(after), /\S/.test(before)];
  if (mark === "<!--" || !(opens || closes)) return 0;
  const isWordAfter = /[\p{L}\d]/u.test(after);
  return opens && (!closes || (isWordAfter && !/[\p{L}\d]/u.test(before))) ? mark.length : -mark.length;
}

/** remark's time grows with the square of the marks in one paragraph. */
function checkParagraphs(file: SourceFile): void {
  const { text } = file;
  const fences = fencesIn(text);
  let [marks, depth, deepest] = [0, 0, 0];
  for (const { 0: mark, 1: end, index } of text.matchAll(PARAGRAPH_MARK)) {
    if (end || isInside(fences, index)) {
      [marks, depth, deepest] = [0, 0, 0];
      continue;
    }
    depth = Math.max(0, depth + depthAdded(mark, text[index - 1], text[index + mark.length]));
    deepest = Math.max(deepest, depth);
    if (deepest - depth > DEEPEST_IN_A_PARAGRAPH) {
      const message = `emphasis and brackets are nested more than ${DEEPEST_IN_A_PARAGRAPH} deep here`;
      throw refuse(file, index, message, "Take out some of the marks, or put the text in a code fence.");
    }
    if (++marks > MOST_MARKS_IN_A_PARAGRAPH) {
      const message = `this paragraph has more than ${MOST_MARKS_IN_A_PARAGRAPH} marks such as * and [`;
      throw refuse(file, index, message, "Divide it with blank lines, or put it in a code fence.");
    }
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

/** Refuses, in one quick pass, text on which the parsers would run out of stack or memory. */
export function checkMarkdownLimits(file: SourceFile): void {
  checkMarks(file);
  checkNesting(file);
  checkParagraphs(file);
  checkHtml(file);
}
