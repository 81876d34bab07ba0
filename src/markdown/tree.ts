import type MarkdownIt from "markdown-it";
import type { Token } from "markdown-it";
import type { Heading, List, Parents, Root, RootContent } from "mdast";
import { type Locate, type Position, phrasingOf } from "./phrasing.ts";
import type { Reading } from "./plugin.ts";
import { lastPassing } from "./source-text.ts";

function startsOfLines(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

function blockOf(token: Token, parser: MarkdownIt): RootContent {
  if (token.type === "node") return token.meta;
  const value = token.content.replace(/\n$/, "");
  switch (token.type) {
    case "heading_open":
      return { type: "heading", depth: Number(token.tag[1]) as Heading["depth"], children: [] };
    case "blockquote_open":
      return { type: "blockquote", children: [] };
    case "bullet_list_open":
      return { type: "list", ordered: false, start: null, spread: false, children: [] };
    case "ordered_list_open":
      return { type: "list", ordered: true, start: Number(token.attrGet("start") ?? 1), spread: false, children: [] };
    case "list_item_open":
      return { type: "listItem", spread: false, checked: null, children: [] };
    case "hr":
      return { type: "thematicBreak" };
    case "html_block":
      return { type: "html", value };
    case "code_block":
    case "fence": {
      const [lang, ...meta] = parser.utils.unescapeAll(token.info).trim().split(/\s+/);
      return { type: "code", lang: lang || null, meta: meta.join(" ") || null, value };
    }
    default:
      return { type: "paragraph", children: [] };
  }
}

/** Parses a text into mdast, with every position as it is in the user's file. */
export function treeOf(parser: MarkdownIt, reading: Reading): Root {
  const { source } = reading;
  const { text } = source;
  const starts = startsOfLines(text);
  const lineAt = (line: number): string => text.slice(starts[line], (starts[line + 1] ?? text.length + 1) - 1);
  const typedStarts = startsOfLines(source.file.text);
  let typedLine = 0;

  const pointAt = (offset: number): Position["start"] => {
    if (offset < (typedStarts[typedLine] ?? 0) || offset >= (typedStarts[typedLine + 1] ?? Infinity))
      typedLine = lastPassing(typedStarts, (start) => start <= offset);
    return { line: typedLine + 1, column: offset - (typedStarts[typedLine] ?? 0) + 1, offset };
  };
  const locate: Locate = (start, end) => ({
    start: pointAt(source.typedOffset(start)),
    end: pointAt(end > start ? source.typedOffset(end - 1) + 1 : source.typedOffset(start)),
  });

  const locateLines = ([first, after]: [number, number], type: string): Position => {
    let last = Math.max(first, after - 1);
    while (last > first && lineAt(last).trim() === "") last--;
    const lead = lineAt(first).search(type === "blockquote" ? /\S|$/ : /[^\s>]|$/);
    return locate((starts[first] ?? 0) + lead, (starts[last] ?? 0) + lineAt(last).trimEnd().length);
  };

  /** A block's text has lost the marks that began its lines, so each line is found again in the source. */
  const locatorOf = ({ content, map, meta }: Token): Locate => {
    if (typeof meta === "number") return (start, end) => locate(meta + start, meta + end);
    let from = 0;
    const lines = content.split("\n").map((line, at) => {
      const [number, words] = [(map?.[0] ?? 0) + at, line.trimStart()];
      const column = Math.max(0, lineAt(number).lastIndexOf(words)) - (line.length - words.length);
      const found = { from, shift: (starts[number] ?? 0) + column - from };
      from += line.length + 1;
      return found;
    });
    const shifted = (at: number): number =>
      Math.max(0, at + (lines[lastPassing(lines, (line) => line.from <= at)]?.shift ?? 0));
    return (start, end) => locate(shifted(start), end > start ? shifted(end - 1) + 1 : shifted(start));
  };

  const tokens: Token[] = [];
  parser.block.parse(text, parser, reading, tokens);
  const root: Root = {
    type: "root",
    children: [],
    position: { start: pointAt(0), end: pointAt(source.file.text.length) },
  };
  const open: Parents[] = [root];
  for (const token of tokens) {
    const parent = open.at(-1) as Parents;
    if (token.nesting < 0) open.pop();
    else if (token.type === "inline") {
      const locator = locatorOf(token);
      parent.children = phrasingOf(token.content, locator, parser, reading);
      if (parent.type !== "heading") parent.position = locator(0, token.content.length);
    } else {
      const node = blockOf(token, parser);
      if (token.map) node.position = locateLines(token.map, node.type);
      if (token.type === "paragraph_open" && !token.hidden && parent.type === "listItem")
        (open.at(-2) as List).spread = true;
      (parent.children as RootContent[]).push(node);
      if (token.nesting > 0) open.push(node as Parents);
    }
  }
  return root;
}
