import { fencesIn } from "../code.ts";
import { matchAt } from "../parser/extension.ts";
import { blockRule } from "../parser/rules.ts";
import type { Plugin } from "../plugin.ts";
import { type Edit, lastPassing, type SourceText } from "../source-text.ts";
import { widthOf } from "../typed-lines.ts";
import { PAGE_BREAK, WRAPPER_NAMES } from "./wrappers.ts";

const TAG = String.raw`<\/?(?:${WRAPPER_NAMES})(?=[\s/>])[^<>]*>`;
const NEXT_TAG = new RegExp(String.raw`(${TAG})[ \t]*`, "iy");
const LONE_TAG = new RegExp(String.raw`^${TAG}[ \t]*$`, "i");
const MARKER = String.raw`(?:[-+*]|\d{1,9}[.)])[ \t]{1,4}`;
const BEFORE_TAG = new RegExp(String.raw`^(?:[ \t>]|${MARKER}){0,100}(?=${TAG})`, "gim");
/** What is indented below one of these lines belongs to it. */
const HOLDS_INDENTED = new RegExp(String.raw`${MARKER}|(?=!!!|\?\?\?|===|\[\^[^\s\]]{1,200}\]:)`, "y");

/** The tags that follow one another from an offset. */
function tagsAt(text: string, offset: number): RegExpExecArray[] {
  const tags: RegExpExecArray[] = [];
  for (let tag = matchAt(NEXT_TAG, text, offset); tag; tag = matchAt(NEXT_TAG, text, tag.index + tag[0].length))
    tags.push(tag);
  return tags;
}

/** How many wrappers are open after a line that starts with these tags. */
function openAfter(open: number, tags: readonly RegExpExecArray[], line: string): number {
  let count = open;
  for (const [, tag = ""] of tags)
    count = tag === PAGE_BREAK ? 0 : Math.max(0, count + (tag[1] === "/" ? -1 : tag.endsWith("/>") ? 0 : 1));
  const rest = line.slice(tags.reduce((length, [typed]) => length + typed.length, 0));
  return tags.length > 0 ? Math.max(0, count - (rest.match(/<\/div>/gi)?.length ?? 0)) : count;
}

/** Wrapped text is often indented to look tidy, which would make it code. */
function outdent(source: SourceText): void {
  const { text } = source;
  const fences = fencesIn(text);
  const edits: Edit[] = [];
  /** The indents that are being taken off, the deepest last. */
  const removed: number[] = [];
  /** The indent of the text of the outermost list item or box that is open. */
  let [open, held] = [0, Infinity];
  for (const { 1: lead = "", 2: line = "", index: start } of text.matchAll(/^([ \t]*)(\S.*)/gm)) {
    const [indent, from] = [widthOf(lead), start + lead.length];
    const fence = fences[lastPassing(fences, ({ body }) => body.start <= start)];
    const isCode = fence !== undefined && start < fence.end;
    while (indent < (removed.at(-1) ?? 0)) removed.pop();
    if (indent < held) held = Infinity;
    const isOutermost = held === Infinity && !isCode;
    if (open > 0 && isOutermost && indent - (removed.at(-1) ?? 0) > 3) removed.push(indent);
    const left = indent - (removed.at(-1) ?? 0);
    if (left < indent) edits.push({ start, end: from, text: " ".repeat(left) });
    if (isCode || (isOutermost && left > 3)) continue;
    const marker = isOutermost ? matchAt(HOLDS_INDENTED, text, from)?.[0] : undefined;
    if (marker !== undefined) held = indent + (marker.length || 4);
    open = openAfter(open, tagsAt(text, from), line);
  }
  source.edit(edits);
}

/** Gives a line of its own to each wrapper's tag that starts a line, in the same list item or quotation. */
function separateTags(source: SourceText): void {
  source.edit(
    source.find(BEFORE_TAG).flatMap(({ 0: lead, index }) =>
      tagsAt(source.text, index + lead.length).map(({ 0: typed, 1: tag = "", index: start }): Edit => {
        const end = start + typed.length;
        const below = (source.text[end] ?? "\n") === "\n" ? "" : `\n${lead.replace(/[^\t>]/g, " ")}`;
        return { start, end, text: tag.replaceAll("\n", " ") + below };
      }),
    ),
  );
}

/** Parts the tags of `<div>` and its like from the Markdown inside them. `wrappers` then pairs the tags. */
export const wrapperLines: Plugin = {
  rewrite({ source }) {
    if (source.text.search(BEFORE_TAG) < 0) return;
    outdent(source);
    separateTags(source);
  },
  syntax: ({ text }) => [
    blockRule(text, {
      starts: "<",
      interrupts: true,
      read: ([line]) =>
        LONE_TAG.test(line.text)
          ? { ...line, node: { type: "html", value: line.text.trim(), data: { isWrapperTag: true } } }
          : undefined,
    }),
  ],
};
