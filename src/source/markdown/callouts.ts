import type { Blockquote } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import { type Line, linesOf, paragraphOf } from "./lines.ts";
import type { Callout, Passage } from "./nodes.ts";

/** Obsidian puts `+` or `-` after the bracket to fold the box. */
const MARKER = /^\[!\s*([\p{L}\d_-]+)\s*\][+-]?\s*/u;

function calloutOf(quote: Blockquote): Callout | undefined {
  const [opening, ...blocks] = quote.children;
  if (opening?.type !== "paragraph") return undefined;
  const [[first, ...afterFirst] = [], ...otherLines] = linesOf(opening);
  const marker = first?.type === "text" ? MARKER.exec(first.value) : null;
  if (first?.type !== "text" || !marker?.[1]) return undefined;

  const titleLine: Line = [{ ...first, value: first.value.slice(marker[0].length) }, ...afterFirst];
  const title = textOf(titleLine).trim();
  const callout: Callout = {
    type: "callout",
    kind: marker[1].toLowerCase(),
    children: blocks,
    position: quote.position,
  };
  // A title is plain text, so a line that is the whole note, or has a live value or a link in it, stays in the body.
  const isWholeNote = otherLines.length === 0 && blocks.length === 0;
  const isRich = titleLine.some((node) => !["text", "strong", "emphasis", "break"].includes(node.type));
  if (otherLines.length > 0) blocks.unshift(paragraphOf(otherLines));
  if (isRich || (isWholeNote && title)) blocks.unshift(paragraphOf([titleLine]));
  else if (title) callout.title = title;
  return callout;
}

/** Turns `> [!why] Title` into a `callout` node. */
export function callouts({ tree }: Passage): void {
  visit(tree, "blockquote", (quote, index, parent) => {
    const callout = calloutOf(quote);
    if (!callout || !parent || index === undefined) return undefined;
    parent.children[index] = callout;
    // Visit the replacement, which may hold callouts of its own.
    return index;
  });
}
