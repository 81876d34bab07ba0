import type { Blockquote } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import { type Line, linesOf, paragraphOf } from "./lines.ts";
import type { Callout } from "./nodes.ts";
import type { Plugin } from "./plugin.ts";
import { isGmLabel } from "./secrets/words.ts";
import { mapBlocks } from "./walk.ts";

type Block = Blockquote["children"][number];

/** Obsidian puts `+` or `-` after the bracket to fold the box, and a theme's settings after a bar. */
const MARKER = /^\[!\s*([\p{L}\d_-]+(?: [\p{L}\d_-]+){0,3})\s*(?:\|[^\]\n]*)?\][+-]?\s*/u;

const OTHER_NAMES: readonly [RegExp, string][] = [
  [/^(?:[gd]m-?(?:only|notes?|secrets?)?|secret)$/, "gm"],
  [/^(?:read-?aloud|descriptive|boxed-?text)$/, "read-aloud"],
  [/^(?:stat-?block|monster)$/, "statblock"],
];

/** The kind of box that a writer's word stands for. */
export function kindNamed(word: string): string {
  const kind = word.toLowerCase().replaceAll(" ", "-");
  return OTHER_NAMES.find(([names]) => names.test(kind))?.[1] ?? kind;
}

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
    kind: kindNamed(marker[1]),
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

function kindOf([first]: Line): string | undefined {
  const word = first?.type === "text" ? MARKER.exec(first.value)?.[1] : undefined;
  return word && kindNamed(word);
}

/** A block cut into paragraphs before each marked line. Dashes under a marker make it look like a heading. */
function cutAtMarkers(block: Block): Block[] {
  if (block.type !== "paragraph" && block.type !== "heading") return [block];
  const lines = linesOf({ type: "paragraph", children: block.children });
  if (!lines.some(kindOf)) return [block];
  const starts = lines.flatMap((line, at) => (at === 0 || kindOf(line) ? [at] : []));
  return starts.map((start, at) => paragraphOf(lines.slice(start, starts[at + 1])));
}

/** Callouts typed with no blank line between them are one quotation to Markdown, which would give away a secret. */
function quotesIn(quote: Blockquote): Blockquote[] {
  const quotes: Blockquote[] = [];
  let isSecret = false;
  for (const block of quote.children.flatMap(cutAtMarkers)) {
    const last = quotes.at(-1);
    const kind = block.type === "paragraph" ? kindOf(block.children) : undefined;
    // All that follows a secret in one quotation stays secret.
    if (last && (isSecret || !kind)) last.children.push(block);
    else
      quotes.push({
        type: "blockquote",
        children: [block],
        position: last ? block.position : quote.position,
      });
    isSecret ||= isGmLabel(kind ?? "");
  }
  return quotes;
}

/** Turns `> [!why] Title` into a `callout` node. */
export const callouts: Plugin = {
  mend({ tree }) {
    mapBlocks(tree, (blocks) =>
      blocks.flatMap((block) => {
        const parts = block.type === "blockquote" ? quotesIn(block).map((each) => calloutOf(each) ?? each) : [];
        return parts.some(({ type }) => type === "callout") ? parts : [block];
      }),
    );
  },
};
