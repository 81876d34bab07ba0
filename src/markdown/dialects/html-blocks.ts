import type { Heading, RootContent } from "mdast";
import { htmlFlow } from "micromark-core-commonmark";
import type { Construct } from "micromark-util-types";
import type { Plugin as RemarkPlugin } from "unified";
import { extension } from "../parser/extension.ts";
import { type BlockRule, blockRule, byCode, type Found, type Line, lineAt } from "../parser/rules.ts";
import type { Plugin } from "../plugin.ts";
import { eachNode } from "../walk.ts";
import { attributeOf } from "./wrappers.ts";

const HEADING = /^(<(?:h([1-6])|summary)\b[^<>]*>[ \t]*)(.*)<\/(?:h\2|summary)>[ \t]*$/i;
const PARAGRAPH = /^(<p(?: [^<>]*)?>[ \t]*)(.*)<\/p>[ \t]*$/i;
const INLINE_NAMES = "br|img|span|font|a|b|i|em|strong|small|big|u|gm";
const INLINE_TAG = new RegExp(String.raw`^<\/?(?:${INLINE_NAMES})\b`, "i");
const LONE_NAMES = `${INLINE_NAMES}|hr|p|link`;
const LONE_TAG = new RegExp(String.raw`^<\/?(${LONE_NAMES})\b[^<>]*>[ \t]*$`, "i");
const WRAPPED_LONE_TAG = new RegExp(String.raw`^ {0,3}<(?:${LONE_NAMES})\b[^<>\n]*\n[^<>]*>(?=[ \t]*$)`, "gim");
const TABLE_PART = /^<\/?(?:table|thead|tbody|tfoot|tr|td|th|caption)\b/i;

/** A node that takes a whole line, whose words come after its opening tag. */
function holding(line: Line, node: RootContent, tag: string, words: string): Found {
  const [start, { length }] = [line.start + tag.length, words.trimEnd()];
  return { ...line, node, inside: length > 0 ? [{ start, end: start + length, isText: true }] : [] };
}

function heading(line: Line): Found | undefined {
  const [, tag, depth, words = ""] = HEADING.exec(line.text) ?? [];
  if (!tag || /<\/h\d/i.test(words) || attributeOf(tag, "id")) return undefined;
  return holding(line, { type: "heading", depth: Number(depth ?? 5) as Heading["depth"], children: [] }, tag, words);
}

/** A tag alone on its line does not make HTML of the Markdown below it. */
function loneTag(line: Line): Found | undefined {
  const name = LONE_TAG.exec(line.text)?.[1];
  if (!name) return undefined;
  return /^(?:br|span|font|link|p)$/i.test(name) ? line : { ...line, node: { type: "html", value: line.text.trim() } };
}

/** A paragraph in tags, on one line, may hold Markdown. */
function paragraph(line: Line): Found | undefined {
  const [, tag, words] = PARAGRAPH.exec(line.text) ?? [];
  if (!tag || !words || /<\/?(?:p|table|[uo]l|h\d)\b/i.test(words) || attributeOf(tag, "id")) return undefined;
  return holding(line, { type: "paragraph", children: [] }, tag, words);
}

/** A table's HTML ends with its closing tag, though Markdown follows with no blank line. */
function tableRule(): BlockRule {
  let depth = 0;
  return {
    starts: "<",
    isRaw: true,
    // Rows are often indented below a blank line, where they would be code; a whole table so indented is code.
    mayFollow: (token) => token?.node?.type === "html",
    wantsMore(lines) {
      const { text } = lines.at(-1) as Line;
      if (lines.length === 1) depth = 0;
      if (text === "" || (lines.length === 1 && !TABLE_PART.test(text))) return false;
      const tags = text.match(/<\/?table\b/gi) ?? [];
      for (const tag of tags) depth += tag[1] === "/" ? -1 : 1;
      return tags.length === 0 || depth > 0;
    },
    read(lines) {
      if (!TABLE_PART.test(lines[0].text)) return undefined;
      const own = lines.filter(({ text }) => text !== "");
      const value = own.map(({ text }) => text).join("\n");
      return { start: lines[0].start, end: (own.at(-1) as Line).end, node: { type: "html", value: value.trim() } };
    },
  };
}

/** CommonMark's rule for HTML, less micromark's habit of letting a lone tag end the list item or quotation above it. */
function htmlRule(text: string): RemarkPlugin {
  const rule: Construct = {
    ...htmlFlow,
    name: undefined,
    tokenize(effects, ok, nok) {
      const isInline = this.interrupt && INLINE_TAG.test(lineAt(text, this.now().offset).text);
      return isInline ? nok : htmlFlow.tokenize.call(this, effects, ok, nok);
    },
  };
  return extension({ disable: { null: ["htmlFlow"] }, flow: byCode("<", rule) });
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
  rewrite({ source }) {
    source.replace(WRAPPED_LONE_TAG, ([tag]) => tag.replaceAll("\n", " "));
  },
  syntax({ text }) {
    if (!text.includes("<")) return [];
    const read: BlockRule["read"] = ([line]) => heading(line) ?? loneTag(line) ?? paragraph(line);
    return [htmlRule(text), blockRule(text, tableRule()), blockRule(text, { starts: "<", read })];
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
