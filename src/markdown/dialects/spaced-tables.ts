import type { AlignType } from "mdast";
import type { Span } from "../code.ts";
import type { Plugin } from "../plugin.ts";
import { columnsOf, type TypedLine, typedLines } from "../typed-lines.ts";
import { cellOf, type FoundTable, tableEdits } from "./pipe-rows.ts";

/** A run of dashes for each column. */
const RULER = /^(?=.*---) *-+(?: +-+)+$/;
const BORDER = /^ *-{2}[- ]*$/;
const OTHER_BLOCK =
  /^ *(?:#{1,6} (?! )|```|~~~|:::|!!! |<\/?(?:div|gm)\b|<!--|-->|%%|\}\}|\{%|\||\[!|(?:[Tt]able)?: |\\(?:begin|end)\b)/;
const MOST_HEADER_LINES = 6;
const MOST_COLUMNS = 100;

/** Each word goes to the column in which its middle lies, so none is cut in two. */
function split(line: TypedLine, columns: readonly Span[]): { cells: string[]; fits: boolean } {
  const letters = columnsOf(line);
  const cells = columns.map(() => "");
  let fits = true;
  const shape = letters.map((letter) => (letter === " " ? " " : "x")).join("");
  for (const { 0: word, index } of shape.matchAll(/x+/g)) {
    const columnAt = (place: number): number =>
      Math.max(
        0,
        columns.findLastIndex(({ start }) => start <= place),
      );
    fits &&= columnAt(index) === columnAt(index + word.length - 1);
    cells[columnAt(index + (word.length - 1) / 2)] += ` ${letters.slice(index, index + word.length).join("")}`;
  }
  return { cells: cells.map((cell) => cell.trim()), fits };
}

/** The words are flush with the side of the dashes that the column keeps to. */
function alignmentOf(line: TypedLine, { start, end }: Span): AlignType {
  const letters = columnsOf(line);
  const [isLeft, isRight] = [start, end - 1].map((at) => (letters[at] ?? " ") !== " ");
  if (isLeft || letters.slice(start, end).join("").trim() === "") return null;
  return isRight ? "right" : "center";
}

function tableAt(lines: readonly TypedLine[], at: number): FoundTable | undefined {
  const ruler = lines[at] as TypedLine;
  const text = (index: number): string | undefined => {
    const line = lines[index];
    return line?.depth === ruler.depth && !OTHER_BLOCK.test(line.text) ? line.text : undefined;
  };
  const isBorder = (index: number): boolean => BORDER.test(text(index) ?? "");
  const hasWords = (index: number): boolean => Boolean(text(index)) && !isBorder(index);
  const columns = Array.from(ruler.text.matchAll(/-+/g), ({ 0: dashes, index }) => ({
    start: index,
    end: index + dashes.length,
  }));
  if (!hasWords(at + 1) || columns.length > MOST_COLUMNS) return undefined;

  let top = at;
  while (hasWords(top - 1) && at - top < MOST_HEADER_LINES) top--;
  const isBoxed = top < at && isBorder(top - 1) && !text(top - 2);
  const hasHeader = top < at;
  if (hasHeader && !isBoxed) top = at - 1;
  // A mark to the left of the table is that of a list or a definition.
  if ((lines[top]?.indent ?? 0) < ruler.indent - 1 && /^ *(?:[-+*:~]|\d+[.)]) /.test(text(top) ?? "")) return undefined;

  // Only a table with a border above it may have blank lines between its rows, and then it needs one below.
  let end = at + 1;
  while (hasWords(end) || ((isBoxed || !hasHeader) && text(end) === "" && (hasWords(end + 1) || isBorder(end + 1))))
    end++;
  if (!isBorder(end)) for (end = at + 1; hasWords(end); ) end++;
  if (!hasHeader && !isBorder(end)) return undefined;

  const typed = lines
    .slice(top, end)
    .map((line, index) => ({ ...split(line, columns), line: top + index, text: line.text }));
  const worded = typed.filter(({ line }) => hasWords(line));
  const isLinedUp = worded.filter(({ fits }) => fits).length * 3 >= worded.length * 2;
  if (!isLinedUp || !worded.some((line) => /\S {2}/.test(line.text) && line.cells.filter(Boolean).length > 1))
    return undefined;

  const hasGaps = typed.some((line) => line.text === "");
  const groups: (typeof typed)[] = [];
  for (const each of worded) {
    const goesOn = hasWords(each.line - 1) && (each.line < at || hasGaps || (isBoxed && each.cells[0] === ""));
    if (!goesOn || !groups.at(-1)?.push(each)) groups.push([each]);
  }
  return {
    first: isBoxed ? top - 1 : top,
    last: isBorder(end) ? end : end - 1,
    indent: ruler.indent,
    hasHeader,
    align: columns.map((column) => alignmentOf(lines[hasHeader ? top : at + 1] as TypedLine, column)),
    rows: groups.map((group) => ({
      line: group[0]?.line ?? at,
      cells: columns.map((_, column) => cellOf(group.map(({ cells }) => cells[column] ?? "").filter(Boolean))),
    })),
  };
}

/** Pandoc's simple and multiline tables, whose columns are lined up with spaces under runs of dashes. */
export const spacedTables: Plugin = {
  rewrite({ source }) {
    if (!/--[ \t]{1,80}-|-[ \t]{1,80}--/.test(source.text)) return;
    const lines = typedLines(source.text);
    const isRuler = ({ text, end }: TypedLine): boolean =>
      text.length < 2000 && RULER.test(text) && !source.isCode(end - 1);
    source.edit(tableEdits(lines, isRuler, (at) => tableAt(lines, at)));
  },
};
