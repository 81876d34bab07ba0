import type MarkdownIt from "markdown-it";
import type { StateBlock, StateInline, Token } from "markdown-it";
import type { RootContent } from "mdast";
import type { Report } from "../diagnostics/report.ts";
import type { Flavour } from "./flavour.ts";
import type { Passage } from "./nodes.ts";
import type { Setting } from "./setting.ts";
import type { SourceText } from "./source-text.ts";

/** What a plugin may know of the file being read. */
export interface Reading {
  readonly source: SourceText;
  readonly report: Report;
  readonly flavour: Flavour;
  readonly setting: Setting;
  /** A plain value from the front matter. */
  readonly field: (key: string) => string | undefined;
  /** The labels of the footnotes that the file defines. */
  readonly footnotes: Set<string>;
  /** How many HTML wrappers are open at the line being parsed. */
  wrappers: number;
}

/** One feature of Markdown or of a dialect. It takes part in any of the three steps of reading. */
export interface Plugin {
  /** Edits the text before it is parsed. */
  readonly rewrite?: (reading: Reading) => void;
  /** Adds rules to the parser. */
  readonly syntax?: (parser: MarkdownIt) => void;
  /** Changes the tree in place. */
  readonly mend?: (passage: Passage, reading: Reading) => void;
}

/** For a block rule that needs no blank line above it. */
export const INTERRUPTS = { alt: ["paragraph", "reference", "blockquote", "list"] };

export function readingOf(state: StateBlock | StateInline): Reading {
  return state.env as Reading;
}

/** Where a line's text starts, after the marks of the lists and quotations that hold it. */
export function startOfLine(state: StateBlock, line: number): number {
  return (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
}

export function lineOf(state: StateBlock, line: number): string {
  return state.src.slice(startOfLine(state, line), state.eMarks[line]);
}

export function indentOf(state: StateBlock, line: number): number {
  return (state.sCount[line] ?? 0) - state.blkIndent;
}

/** Matches a sticky pattern at one place. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Hands a node to the tree. With a `nesting` of 1, what follows goes inside it until `closeNode`. */
export function pushNode(
  state: StateBlock | StateInline,
  node: RootContent,
  nesting: 0 | 1 = 0,
  lines?: [number, number],
): Token {
  const token = state.push("node", "", nesting);
  token.meta = node;
  token.map = lines ?? null;
  return token;
}

export function closeNode(state: StateBlock | StateInline): void {
  state.push("node", "", -1);
}

/** Has a stretch of one line read as text with its emphasis, links and so on. */
export function pushText(state: StateBlock, start: number, end: number): void {
  const token = state.push("inline", "", 0);
  token.content = state.src.slice(start, end);
  token.meta = start;
}

/** Parses, as the content of `node`, the lines from `from` that are indented by four more than the line `first`. */
export function pushIndented(state: StateBlock, node: RootContent, first: number, from: number, end: number): void {
  const { blkIndent } = state;
  const token = pushNode(state, node, 1, [first, from]);
  state.blkIndent += 4;
  state.line = from;
  state.md.block.tokenize(state, from, end);
  state.blkIndent = blkIndent;
  state.line = Math.max(state.line, first + 1);
  token.map = [first, state.line];
  closeNode(state);
}
