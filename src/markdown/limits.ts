import { placeAt, type SourceFile } from "../diagnostics/place.ts";
import { Fault } from "../diagnostics/report.ts";

export const DEEPEST_MARKDOWN = 50;
export const DEEPEST_HTML = 400;
export const MOST_MARKS = 500_000;

const CONTAINER = /[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t]))/y;
const RULE = /^[-*_ \t]*$/;
/** Each may begin a node of the tree, which takes a hundred times the memory of its text. */
const MARK = /\n+|[*_]+|[|`[<]|~~|==|\{\{/g;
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
    const indent = line.search(/\S/);
    const containers = RULE.test(line) ? 0 : containersOf(line);
    if (containers > 0) indents = [...indents.filter((outer) => outer < indent), indent];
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
  checkHtml(file);
}
