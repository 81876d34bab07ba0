import type { StateBlock } from "markdown-it";
import type { AlignType, TableCell } from "mdast";
import type { Span } from "./code.ts";
import { closeNode, indentOf, lineOf, type Plugin, pushNode, pushText, readingOf, startOfLine } from "./plugin.ts";

/** An escape, code, a wikilink or a bar. The bar in `[[note|label]]` divides no cells, nor does a tight one in code. */
const DIVIDER = /\\.|(?<![\w`])`(?:[^`|]|(?<![\s`])\|(?![\s`])){1,200}`|\[\[[^[\]|]{1,200}\|[^[\]]{0,200}\]\]|\|/g;
/** Homebrewery may put a width among the dashes. */
const DASHES = /^:?[-–—]+(?: ?\d+% ?-*)?:?$|^:-*:$/;
const MOST_HEADER_ROWS = 3;

function cellsOf(line: string): Span[] {
  const cells: Span[] = [];
  let start = 0;
  for (const { 0: found, index } of line.matchAll(DIVIDER)) {
    if (found !== "|") continue;
    if (index > 0) cells.push({ start, end: index });
    start = index + 1;
  }
  if (line.slice(start).trim() !== "") cells.push({ start, end: line.length });
  return cells;
}

function alignmentsOf(line: string): AlignType[] | undefined {
  if (!/^[|:–—-][-–—|:+\s\d%]*$/.test(line) || !line.includes("|") || /^-\s+[^\s|]/.test(line)) return undefined;
  // kramdown lets a plus stand for a bar.
  const bars = line.replace(/(?<=-)\+(?=-)/g, "|");
  const cells = cellsOf(bars).map(({ start, end }) => bars.slice(start, end).trim());
  if (!cells.some(Boolean) || !cells.every((cell) => cell === "" || DASHES.test(cell))) return undefined;
  return cells.map((cell) =>
    cell.endsWith(":") ? (cell.startsWith(":") ? "center" : "right") : cell.startsWith(":") ? "left" : null,
  );
}

function isFenced(line: string): boolean {
  return line.length > 2 && line[0] === "|" && line.trimEnd().endsWith("|") && cellsOf(line).length > 1;
}

/** The line of dashes of a table that starts at `first`; or `first - 1` for kramdown's table with no header. */
function findDashes(state: StateBlock, first: number, end: number, isInterrupting: boolean): number | undefined {
  const text = (line: number): string => (line < end && indentOf(state, line) >= 0 ? lineOf(state, line) : "");
  const header = text(first);
  if (!header.includes("|") && !text(first + 1).startsWith("|")) return undefined;
  const width = alignmentsOf(text(first + 1))?.length;
  if (width)
    return header[0] === "|" || (!/^(?:#|>|[-*+] |```)/.test(header) && (header.includes("|") || width === 1))
      ? first + 1
      : undefined;
  if (!isFenced(header) || !isFenced(text(first + 1))) return undefined;
  for (let line = first + 2; line <= first + MOST_HEADER_ROWS && text(line)[0] === "|"; line++)
    if (alignmentsOf(text(line))) return line;
  return isInterrupting ? undefined : first - 1;
}

function pushRow(state: StateBlock, line: number, isSubheading: boolean): void {
  const marksSpans = readingOf(state).flavour.curly;
  const [text, offset] = [lineOf(state, line), startOfLine(state, line)];
  pushNode(state, { type: "tableRow", children: [] }, 1, [line, line + 1]);
  for (const { start, end } of cellsOf(text)) {
    const typed = text.slice(start, end);
    const cell: TableCell = { type: "tableCell", children: [] };
    const joinsAbove = marksSpans && /(?<!\^\w{1,9})\^$/.test(typed);
    if (joinsAbove || (marksSpans && typed === "")) cell.data = { joins: joinsAbove ? "above" : "left" };
    const words = joinsAbove ? typed.slice(0, -1) : typed;
    const from = offset + start + words.length - words.trimStart().length;
    pushNode(state, cell, 1);
    const isBold = isSubheading && words.trim() !== "";
    if (isBold) pushNode(state, { type: "strong", children: [] }, 1);
    pushText(state, from, from + words.trim().length);
    if (isBold) closeNode(state);
    closeNode(state);
  }
  closeNode(state);
}

function table(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const dashes = indentOf(state, first) < 4 ? findDashes(state, first, end, silent) : undefined;
  if (dashes === undefined || silent) return dashes !== undefined;
  const align =
    dashes > first ? (alignmentsOf(lineOf(state, dashes)) ?? []) : cellsOf(lineOf(state, first)).map(() => null);
  const token = pushNode(state, { type: "table", align, children: [] }, 1);
  if (dashes < first) {
    const children = align.map((): TableCell => ({ type: "tableCell", children: [] }));
    pushNode(state, { type: "tableRow", children }, 0, [first, first + 1]);
  }
  const enders = state.md.block.ruler.getRules("blockquote");
  let line = first;
  for (; line < end; line++) {
    const text = lineOf(state, line);
    if (line > dashes) {
      if (indentOf(state, line) < 0 || !(text.includes("|") || /^Table:/i.test(text))) break;
      if (text[0] !== "|" && enders.some((rule) => rule(state, line, end, true))) break;
    }
    const isRuled = line === dashes || (/^\|[-=+|]{5,}$/.test(text) && /---|===/.test(text));
    if (!isRuled) pushRow(state, line, line > first && line < dashes);
  }
  closeNode(state);
  token.map = [first, line];
  state.line = line;
  return true;
}

/** GFM's tables, read more kindly: no cell is dropped, and a header need not match its dashes. */
export const tables: Plugin = {
  syntax(parser) {
    parser.block.ruler.at("table", table, { alt: ["paragraph", "reference"] });
  },
};
