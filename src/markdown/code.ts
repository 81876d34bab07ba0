export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Fence extends Span {
  readonly info: string;
  readonly body: Span;
}

const FENCE = /^[ \t>]{0,80}(?:(?:[-*+]|\d{1,9}[.)]) {1,4})?(`{3,}|~{3,})(.*)$/gm;
/** What is indented under one of these belongs to it, and is not code. */
const HOLDS_BLOCKS = /^ {0,3}(?:[-*+:]\s|\d+[.)]\s|!!!|\?\?\?|===|\[\^|<|\{\{)/;

export function fencesIn(text: string): Fence[] {
  const fences: Fence[] = [];
  let open: { start: number; from: number; marks: string; info: string } | undefined;
  for (const { 0: line, 1: marks = "", 2: rest = "", index } of text.matchAll(FENCE)) {
    const end = index + line.length;
    if (!open) {
      if (marks[0] === "~" || !rest.includes("`")) open = { start: index, from: end + 1, marks, info: rest.trim() };
    } else if (marks.startsWith(open.marks) && rest.trim() === "") {
      fences.push({ start: open.start, end, info: open.info, body: { start: open.from, end: index } });
      open = undefined;
    }
  }
  const end = text.length;
  if (open) fences.push({ start: open.start, end, info: open.info, body: { start: Math.min(open.from, end), end } });
  return fences;
}

function addCodeSpans(paragraph: string, offset: number, spans: Span[]): void {
  const runs = [...paragraph.matchAll(/(?<!\\)`+|(?<=\\)`(?=[\s.,)]|$)/g)];
  const nextOfLength = new Map<number, number>();
  const closers = runs.map(() => -1);
  for (let at = runs.length - 1; at >= 0; at--) {
    const length = runs[at]?.[0].length ?? 0;
    closers[at] = nextOfLength.get(length) ?? -1;
    nextOfLength.set(length, at);
  }
  for (let at = 0; at < runs.length; at++) {
    const [open, close] = [runs[at], runs[closers[at] ?? -1]];
    if (!open || !close) continue;
    spans.push({ start: offset + open.index, end: offset + close.index + close[0].length });
    at = closers[at] ?? at;
  }
}

/** Fences, indented code and code spans, in order. It is a quick reading, for use before the text is parsed. */
export function codeIn(text: string): Span[] {
  const spans: Span[] = [];
  let from = 0;
  let isHeld = false;
  for (const fence of [...fencesIn(text), { start: text.length, end: text.length }]) {
    for (const paragraph of text.slice(from, fence.start).split(/(?<=\n[ \t]{0,40}\n)/)) {
      const lines = paragraph.split("\n").filter((line) => line.trim() !== "");
      const outer = lines.filter((line) => !/^(?: {4}|\t)/.test(line));
      if (outer.length > 0) isHeld = outer.some((line) => HOLDS_BLOCKS.test(line) || line[0] === " ");
      if (outer.length === 0 && !isHeld) spans.push({ start: from, end: from + paragraph.length });
      else if (paragraph.includes("`")) addCodeSpans(paragraph, from, spans);
      from += paragraph.length;
    }
    spans.push(fence);
    from = fence.end;
  }
  return spans;
}
