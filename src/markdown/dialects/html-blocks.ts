import type { Heading, RootContent } from "mdast";
import { htmlFlow } from "micromark-core-commonmark";
import type { Construct } from "micromark-util-types";
import type { Plugin as RemarkPlugin } from "unified";
import { extension } from "../parser/extension.ts";
import { type BlockRule, blockRule, byCode, type Found, type Line, lineAt } from "../parser/rules.ts";
import type { Plugin } from "../plugin.ts";
import type { Edit } from "../source-text.ts";
import { eachNode } from "../walk.ts";
import { attributeOf } from "./wrappers.ts";

const HEADING = /^(<(?:h([1-6])|summary)\b[^<>]*>[ \t]*)(.*)<\/(?:h\2|summary)>[ \t]*$/i;
const PARAGRAPH = /^(<p(?: [^<>]*)?>[ \t]*)(.*)<\/p>[ \t]*$/i;
const INLINE_NAMES = "br|img|span|font|a|b|i|em|strong|small|big|u|gm";
const INLINE_TAG = new RegExp(String.raw`^<\/?(?:${INLINE_NAMES})(?=[\s/>])`, "i");
const LONE_NAMES = `${INLINE_NAMES}|hr|p|link`;
const LONE_TAG = new RegExp(String.raw`^<\/?(${LONE_NAMES})(?=[\s/>])[^<>]*>[ \t]*$`, "i");
const WRAPPED_LONE_TAG = new RegExp(String.raw`^ {0,3}<(?:${LONE_NAMES})(?=[\s/>])[^<>\n]*\n[^<>]*>(?=[ \t]*$)`, "gim");
const WRAPPED_HEADING =
  /^([ \t]{0,40})(?:<(?:details|div|center)\b[^<>\n]{0,500}> ?)?<(h[1-6]|summary)\b[^<>]{0,500}>(?:[^<]|<(?!\/?\2)){0,1000}<\/\2>[ \t]*(?=(\S?))/gim;
const ELEMENT = /^<(table|[uod]l|figure|p|h[1-6])(?=[\s/>]|$)/i;
const TABLE_PART = /^<\/?(?:table|thead|tbody|tfoot|tr|td|th|caption)(?=[\s/>]|$)/i;

/** The edits that leave a heading in tags on a line of its own. */
function onOneLine({ 0: typed, 1: indent, 3: next, index }: RegExpExecArray): Edit[] {
  const end = index + typed.length;
  const joins = Array.from(typed.matchAll(/\n\s*/g), ({ 0: gap, index: at }) => ({
    start: index + at,
    end: index + at + gap.length,
    text: " ",
  }));
  return next ? [...joins, { start: end, end, text: `\n${indent}` }] : joins;
}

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

const elementOf = ({ text }: Line): string | undefined => (TABLE_PART.test(text) ? "table" : ELEMENT.exec(text)?.[1]);

/** A table, a list or the like ends with its closing tag, though Markdown follows with no blank line. */
function elementRule(): BlockRule {
  let depth = 0;
  return {
    starts: "<",
    isRaw: true,
    // Rows are often indented below a blank line, where they would be code; a whole table so indented is code.
    mayFollow: (token) => token?.node?.type === "html",
    wantsMore(lines) {
      const [name, { text }] = [elementOf(lines[0] as Line), lines.at(-1) as Line];
      if (lines.length === 1) depth = 0;
      if (text === "" || !name) return false;
      const tags = text.match(new RegExp(String.raw`<\/?${name}\b`, "gi")) ?? [];
      for (const tag of tags) depth += tag[1] === "/" ? -1 : 1;
      return tags.length === 0 || depth > 0;
    },
    read(lines) {
      if (!elementOf(lines[0])) return undefined;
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
      .replace(/(?<![\w*)])\*(\p{L}[^*\n]{0,300})(?<!\s)\*(?![\w*])/gu, "<em>$1</em>")
      .replace(/\[\[(?:[^[\]|\n]{1,200}\|)?([^[\]\n]{1,200})\]\]/g, "$1")
      .replace(/(?<!!)\[([^[\]\n]{1,200})\]\(([^\s()"]{1,500})\)/g, '<a href="$2">$1</a>'),
  );
}

/** Keeps raw HTML from swallowing the Markdown round and inside it, as it does not in the programs that GMs use. */
export const htmlBlocks: Plugin = {
  rewrite({ source }) {
    source.replace(WRAPPED_LONE_TAG, ([tag]) => tag.replaceAll("\n", " "));
    source.edit(source.find(WRAPPED_HEADING).flatMap(onOneLine));
  },
  syntax({ text }) {
    if (!text.includes("<")) return [];
    const read: BlockRule["read"] = ([line]) => heading(line) ?? loneTag(line) ?? paragraph(line);
    return [htmlRule(text), blockRule(text, elementRule()), blockRule(text, { starts: "<", read })];
  },
  mend({ tree }, { source }) {
    if (!source.text.includes("<")) return;
    eachNode(tree, (node) => {
      if (
        node.type === "html" &&
        node.value.includes(">") &&
        /[*[]/.test(node.value) &&
        !/<(?:code|pre|script|style|textarea)\b|<\?|<!\[/i.test(node.value)
      )
        node.value = withEmphasis(node.value);
    });
  },
};
