import type MarkdownIt from "markdown-it";
import type { StateBlock, StateInline, Token } from "markdown-it";
import type { Nodes, Parents, RootContent } from "mdast";
import type { Report } from "../../diagnostics/report.ts";
import type { Draft } from "./draft.ts";
import type { Flavour } from "./flavour.ts";
import type { Passage } from "./nodes.ts";

/** What a plugin may know of the file being read. */
export interface Reading {
  readonly draft: Draft;
  readonly report: Report;
  readonly flavour: Flavour;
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
  return Object.assign(state.push("node", "", nesting), { meta: node, map: lines ?? null });
}

export function closeNode(state: StateBlock | StateInline): void {
  state.push("node", "", -1);
}

/** Has a stretch of one line read as text with its emphasis, links and so on. */
export function pushText(state: StateBlock, start: number, end: number): void {
  Object.assign(state.push("inline", "", 0), { content: state.src.slice(start, end), meta: start });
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

export function eachNode(node: Nodes, work: (node: Nodes) => void): void {
  work(node);
  if ("children" in node) for (const child of node.children) eachNode(child, work);
}

const HOLDS_BLOCKS = new Set(["root", "blockquote", "callout", "listItem", "footnoteDefinition"]);

/** Gives every run of sibling blocks, the innermost first, to `work`, and puts its result in their place. */
export function mapBlocks(node: Nodes, work: (blocks: RootContent[], parent: Parents) => RootContent[]): void {
  if (node.type === "list") for (const item of node.children) mapBlocks(item, work);
  if (!HOLDS_BLOCKS.has(node.type) || !("children" in node)) return;
  for (const child of node.children) mapBlocks(child, work);
  (node as { children: RootContent[] }).children = work(node.children, node);
}

/** Replaces each node for which `work` gives other nodes, the innermost first. */
export function replaceNodes(
  parent: Parents,
  work: (node: RootContent, parent: Parents) => RootContent[] | undefined,
): void {
  let result: RootContent[] | undefined;
  parent.children.forEach((child, at) => {
    if ("children" in child) replaceNodes(child, work);
    const others = work(child, parent);
    if (others) result ??= parent.children.slice(0, at);
    if (result) for (const node of others ?? [child]) result.push(node);
  });
  if (result) (parent as { children: RootContent[] }).children = result;
}
