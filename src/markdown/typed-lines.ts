import type { Span } from "./code.ts";

/** A line of the source, for the text passes that go by columns. */
export interface TypedLine extends Span {
  /** The marks of the quotations that hold it. */
  readonly lead: string;
  readonly depth: number;
  /** The rest, with plain spaces for its tabs and no-break spaces, and none at its end. */
  readonly text: string;
  readonly indent: number;
}

const TAB = 4;

function withoutTabs(text: string): string {
  if (!text.includes("\t")) return text;
  return text.split("\t").reduce((done, next) => done + " ".repeat(TAB - (done.length % TAB)) + next);
}

/** How many columns the start of a line takes. */
export function widthOf(lead: string): number {
  return withoutTabs(lead).length;
}

export function typedLines(source: string): TypedLine[] {
  let start = 0;
  return source.split("\n").map((typed) => {
    const lead = /^(?: {0,3}> ?){0,50}/.exec(typed)?.[0] ?? "";
    const text = withoutTabs(typed.slice(lead.length).replaceAll("\u00a0", " ")).trimEnd();
    const depth = lead.split(">").length - 1;
    const line = { start, end: start + typed.length, lead, depth, text, indent: text.length - text.trimStart().length };
    start = line.end + 1;
    return line;
  });
}

const WIDE = /[\p{Ideographic}\p{Emoji_Presentation}\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60]/u;

/** What is in each column of a line as an editor shows it, where some characters take two and accents none. */
export function columnsOf({ text }: TypedLine): string[] {
  return (text.match(/\P{M}\p{M}*/gu) ?? []).flatMap((letter) => (WIDE.test(letter) ? [letter, ""] : letter));
}
