import type { StateBlock } from "markdown-it";
import type { Heading } from "mdast";
import {
  closeNode,
  indentOf,
  lineOf,
  matchAt,
  type Plugin,
  pushNode,
  pushText,
  readingOf,
  startOfLine,
} from "../plugin.ts";
import { eachNode } from "../walk.ts";
import { attributeOf } from "./wrappers.ts";

const HEADING = /^(<(?:h([1-6])|summary)\b[^<>]*>[ \t]*)(.*)<\/(?:h\2|summary)>[ \t]*$/i;
const LONE_TAG = /<\/?(br|img|hr|span|font|p|a|b|i|em|strong|small|big|u|link|gm)\b[^<>]*>[ \t]*(?=\n|$)/iy;
const TABLE_PART = /^<\/?(?:table|thead|tbody|tfoot|tr|td|th|caption)\b/i;

function heading(state: StateBlock, line: number): boolean {
  const [, tag, depth, words = ""] = HEADING.exec(lineOf(state, line)) ?? [];
  if (!tag || /<\/h\d/i.test(words) || attributeOf(tag, "id")) return false;
  const start = startOfLine(state, line) + tag.length;
  pushNode(state, { type: "heading", depth: Number(depth ?? 5) as Heading["depth"], children: [] }, 1, [
    line,
    line + 1,
  ]);
  pushText(state, start, start + words.trimEnd().length);
  closeNode(state);
  state.line = line + 1;
  return true;
}

function pushHtml(state: StateBlock, first: number, after: number): true {
  pushNode(state, { type: "html", value: state.getLines(first, after, state.blkIndent, false).trim() }, 0, [
    first,
    after,
  ]);
  state.line = after;
  return true;
}

/** A table's HTML ends with its closing tag, though Markdown follows with no blank line. */
function tablePart(state: StateBlock, first: number, end: number): boolean {
  let [line, depth] = [first, 0];
  while (line < end && !state.isEmpty(line) && indentOf(state, line) >= 0) {
    const tags = lineOf(state, line++).match(/<\/?table\b/gi) ?? [];
    for (const tag of tags) depth += tag[1] === "/" ? -1 : 1;
    if (tags.length > 0 && depth <= 0) break;
  }
  return pushHtml(state, first, Math.max(line, first + 1));
}

/** A tag alone on its lines does not make HTML of the Markdown below it. */
function loneTag(state: StateBlock, first: number, end: number): boolean {
  const [tag, name] = matchAt(LONE_TAG, state.src, startOfLine(state, first)) ?? [];
  const after = first + (tag?.split("\n").length ?? 0);
  if (!tag || after > end) return false;
  state.line = after;
  return /^(?:br|span|font|link|p)$/i.test(name ?? "") ? true : pushHtml(state, first, after);
}

/** A paragraph in tags, on one line, may hold Markdown. */
function paragraph(state: StateBlock, line: number): boolean {
  const [, tag, words] = /^(<p(?: [^<>]*)?>)(.*)<\/p>[ \t]*$/i.exec(lineOf(state, line)) ?? [];
  if (!tag || !words || /<\/?(?:p|table|[uo]l|h\d)\b/i.test(words) || attributeOf(tag, "id")) return false;
  const start = startOfLine(state, line) + tag.length;
  pushNode(state, { type: "paragraph", children: [] }, 1);
  pushText(state, start, start + words.length);
  closeNode(state);
  state.line = line + 1;
  return true;
}

function withEmphasis(html: string): string {
  return html.replace(/(?<=>)[^<>]+/g, (text) =>
    text
      .replace(/\*\*([^\s*][^*\n]{0,300})\*\*/g, "<strong>$1</strong>")
      .replace(/(?<![\w*])\*(\p{L}[^*\n]{0,300})(?<!\s)\*(?![\w*])/gu, "<em>$1</em>")
      .replace(/\[\[(?:[^[\]|\n]{1,200}\|)?([^[\]\n]{1,200})\]\]/g, "$1")
      .replace(/(?<!!)\[([^[\]\n]{1,200})\]\(([^\s()"]{1,500})\)/g, '<a href="$2">$1</a>'),
  );
}

/** Keeps raw HTML from swallowing the Markdown round and inside it, as it does not in the programs that GMs use. */
export const htmlBlocks: Plugin = {
  syntax(parser) {
    parser.block.ruler.before("table", "html-blocks", (state, line, end) => {
      if (state.src[startOfLine(state, line)] !== "<") return false;
      const isIndented = indentOf(state, line) > 3;
      // Rows are often indented below a blank line, where they would be code; a whole table so indented is code.
      const followsHtml = state.tokens.at(-1)?.meta?.type === "html" || readingOf(state).wrappers > 0;
      if (TABLE_PART.test(lineOf(state, line)) && (!isIndented || followsHtml)) return tablePart(state, line, end);
      return !isIndented && (heading(state, line) || loneTag(state, line, end) || paragraph(state, line));
    });
  },
  mend({ tree }, { source }) {
    if (!source.text.includes("<")) return;
    eachNode(tree, (node) => {
      if (
        node.type === "html" &&
        /^<(?:t[a-z]+|[uod]l|p)\b/i.test(node.value) &&
        /[*[]/.test(node.value) &&
        !/<(?:code|pre)\b/i.test(node.value)
      )
        node.value = withEmphasis(node.value);
    });
  },
};
