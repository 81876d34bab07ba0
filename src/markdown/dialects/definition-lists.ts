import type { Plugin } from "../plugin.ts";
import type { Edit, SourceText } from "../source-text.ts";
import { type TypedLine, typedLines } from "../typed-lines.ts";

const MARKER = /^ *([:~]) {1,4}(?=\S)/;
const BLOCK = /^ *(?:[-+*] |\d{1,9}[.)] |#{1,6} |[|>]|```|~~~|:::|!!! |<[a-z!/])/;
const LONGEST_TERM = 80;
const STEP = 4;

/** The line that the marker at `at` defines. It stands alone, just above the marker or with one blank line between. */
function termOf(lines: readonly TypedLine[], at: number): TypedLine | undefined {
  const line = lines[at] as TypedLine;
  const index = lines[at - 1]?.text ? at - 1 : at - 2;
  const term = lines[index];
  if (!term?.text || term.depth !== line.depth || BLOCK.test(term.text) || MARKER.test(term.text)) return undefined;
  if (line.indent < term.indent || line.indent - term.indent >= STEP) return undefined;
  if (index === at - 1 && line.text[line.indent] === ":") return term;
  // A tilde also says "about", or comes before the name under a saying.
  const isProse = /[.!?"”]$/.test(term.text.replace(/[*_]{1,3}$/, "")) || /^ *~ [\d$]/.test(line.text);
  const isAlone = !lines[index - 1]?.text || /^ *(?:#|\[!|:::)/.test(lines[index - 1]?.text ?? "");
  return isAlone && !isProse && term.text.trim().length <= LONGEST_TERM ? term : undefined;
}

/** Pandoc takes a paragraph that starts with a colon for a caption, if a table comes next. */
function isCaption(lines: readonly TypedLine[], at: number): boolean {
  const line = lines[at] as TypedLine;
  const next = lines
    .slice(at + 1, at + 6)
    .find(({ text }, index) => text.includes("|") || (text && !lines[at + index]?.text));
  const isAlone = line.text[line.indent] === ":" && !lines[at - 1]?.text;
  return isAlone && /^ *\|.*\|/.test(next?.text ?? "") && (next?.indent ?? 0) <= line.indent + 1;
}

function editsOf(source: SourceText): Edit[] {
  const lines = typedLines(source.text);
  const edits: Edit[] = [];
  /** The terms whose definitions hold the line in hand. */
  let open: TypedLine[] = [];
  lines.forEach((line, at) => {
    if (line.text === "") return;
    const from = line.start + line.lead.length;
    const [typed = ""] = /^\s*/.exec(source.text.slice(from, line.end)) ?? [];
    const [marker] = MARKER.exec(line.text) ?? [];
    const isLazy = !marker && Boolean(lines[at - 1]?.text) && !BLOCK.test(line.text);
    const holds = (term: TypedLine): boolean =>
      line.depth === term.depth && line.indent >= term.indent + (marker ? STEP : 2);
    const sibling = marker ? open.find((term) => !holds(term) && term.depth === line.depth) : undefined;
    if (!isLazy) open = open.filter(holds);
    const indent = " ".repeat(
      Math.max(Math.min(line.indent, open[0]?.indent ?? line.indent), line.indent - STEP * open.length),
    );
    const isMarker = marker && (open.length > 0 || !source.isCode(from + typed.length)) && !isCaption(lines, at);
    const own = isMarker ? termOf(lines, at) : undefined;
    const term = own ?? (isMarker ? sibling : undefined);
    if (!term || !marker) {
      if (open.length > 0) edits.push({ start: from, end: from + typed.length, text: indent });
      return;
    }
    const margin = " ".repeat(open[0]?.indent ?? term.indent);
    const end = from + (/^\s*\S\s+/.exec(source.text.slice(from, line.end))?.[0].length ?? 0);
    if (BLOCK.test(line.text.slice(marker.length)) && !/^ *. +</.test(line.text)) {
      // A definition that opens with a list or a box has no line to share with its term.
      if (own && !own.text.includes("**")) {
        const start = own.end - source.text.slice(own.start + own.lead.length, own.end).trimStart().length;
        edits.push({ start, end: own.end, text: `**${own.text.trim()}**` });
      }
      edits.push({ start: from, end, text: `\n${line.lead}${margin}` });
    } else if (own) edits.push({ start: own.end, end, text: `\n${line.lead}${margin}: ` });
    else edits.push({ start: from, end, text: margin + (lines[at - 1]?.text ? ": " : "") });
    open.push(term);
  });
  return edits;
}

/**
 * Pandoc's definitions may start with `~`, stand apart from their terms, and hold indented blocks, which Markdown would
 * take for code. They are brought to the one form that `definitions` reads, with their blocks after them.
 */
export const definitionLists: Plugin = {
  rewrite({ source }) {
    if (/^[ \t>]{0,20}[:~][ \t\u00a0]+\S/m.test(source.text)) source.edit(editsOf(source));
  },
};
