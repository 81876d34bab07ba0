import type MarkdownIt from "markdown-it";
import type { StateInline, Token } from "markdown-it";
import type { Node, PhrasingContent } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import type { Reading } from "./plugin.ts";

export type Position = NonNullable<Node["position"]>;
export type Locate = (start: number, end: number) => Position;

const DEEPEST = 24;

type Located = Token & { at?: number };

/** markdown-it gives no place to anything smaller than a block, so its state is taught to note where each token starts. */
export function locateTokens(parser: MarkdownIt): void {
  class LocatingState extends parser.inline.State {
    textStart = 0;

    override pushPending(): Token {
      return Object.assign(super.pushPending(), { at: this.textStart });
    }

    override push(type: string, tag: string, nesting: Token["nesting"]): Token {
      const token: Located = super.push(type, tag, nesting);
      const before: Located | undefined = this.tokens.at(-2);
      // Each mark in a run such as `***` is a token, and all are pushed from the start of the run.
      token.at = type === "text" ? Math.max(this.pos, (before?.at ?? -1) + 1) : this.pos;
      return token;
    }
  }
  parser.inline.State = LocatingState;
  parser.inline.ruler.before("text", "text-start", (state: StateInline, silent) => {
    if (!silent && state.pending === "") (state as LocatingState).textStart = state.pos;
    return false;
  });
  parser.inline.ruler2.disable("fragments_join");
}

function startOf(token: Located): number {
  const opensEarlier = token.type === "strong_open" || (token.type === "link_open" && token.info !== "auto");
  return Math.max(0, (token.at ?? 0) - (opensEarlier ? 1 : 0));
}

function nodeOf(token: Token): PhrasingContent {
  switch (token.type) {
    case "node":
      return token.meta;
    case "em_open":
      return { type: "emphasis", children: [] };
    case "strong_open":
      return { type: "strong", children: [] };
    case "s_open":
      return { type: "delete", children: [] };
    case "link_open":
      return { type: "link", title: token.attrGet("title"), url: token.attrGet("href") ?? "", children: [] };
    case "image": {
      const alt = textOf((token.children ?? []).filter(({ nesting }) => nesting === 0).map(nodeOf));
      return { type: "image", title: token.attrGet("title"), url: token.attrGet("src") ?? "", alt };
    }
    case "code_inline":
      return { type: "inlineCode", value: token.content };
    case "html_inline":
      return { type: "html", value: token.content };
    case "hardbreak":
      return { type: "break" };
    default:
      return { type: "text", value: token.type === "softbreak" ? "\n" : token.content };
  }
}

const MARKS = /[\n!&*<=[\\^_`~]/;

/** Parses the text of one block. */
export function phrasingOf(text: string, locate: Locate, parser: MarkdownIt, reading: Reading): PhrasingContent[] {
  if (!MARKS.test(text)) return text ? [{ type: "text", value: text, position: locate(0, text.length) }] : [];
  const all: Token[] = [];
  parser.inline.parse(text, parser, reading, all);
  const tokens = all.filter(({ type, content }) => type !== "text" || content !== "");
  const top: PhrasingContent[] = [];
  const open: { node?: PhrasingContent; start: number; outer: PhrasingContent[] }[] = [];
  let siblings = top;
  let textStart = 0;
  tokens.forEach((token, at) => {
    const next = tokens[at + 1];
    const start = startOf(token);
    const end = Math.max(start, next ? startOf(next) : text.length);
    if (token.nesting < 0) {
      const closed = open.pop();
      if (closed?.node) closed.node.position = locate(closed.start, end);
      siblings = closed?.outer ?? top;
      return;
    }
    const node = nodeOf(token);
    const last = siblings.at(-1);
    if (token.nesting > 0) {
      const isKept = open.length < DEEPEST && "children" in node;
      open.push({ node: isKept ? node : undefined, start, outer: siblings });
      if (!isKept) return;
      siblings.push(node);
      siblings = node.children;
    } else if (node.type === "text" && last?.type === "text") {
      last.value += node.value;
      last.position = locate(textStart, end);
    } else {
      node.position = locate(start, end);
      siblings.push(node);
      textStart = start;
    }
  });
  return top;
}
