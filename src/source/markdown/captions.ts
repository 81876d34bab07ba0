import type { Nodes, RootContent, Table } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import type { Report } from "../../diagnostics/report.ts";
import { linesOf, paragraphOf } from "./lines.ts";
import { type Passage, placeOfNode } from "./nodes.ts";

function captionIn(content: Nodes | Nodes[] | undefined): string | undefined {
  return /^Table:\s*(\S.*)$/is.exec(textOf(content).trim())?.[1]?.replace(/\s+/g, " ");
}

/** The index of the nearest sibling in one direction that is not an HTML comment. */
function neighbour(siblings: readonly RootContent[], from: number, step: 1 | -1): number {
  let at = from + step;
  while (siblings[at]?.type === "html" && textOf(siblings[at]).trimStart().startsWith("<!--")) at += step;
  return at;
}

/** With no blank line above it, GFM reads a caption under a table as one more row. */
function takeLastRow(table: Table, source: string): string | undefined {
  const row = table.children.at(-1);
  if (table.children.length < 2 || row?.children.length !== 1) return undefined;
  const caption = source[row.position?.start.offset ?? 0] === "|" ? undefined : captionIn(row);
  if (caption) table.children.pop();
  return caption;
}

function takeAbove(siblings: RootContent[], index: number): string | undefined {
  const at = neighbour(siblings, index, -1);
  const paragraph = siblings[at];
  if (paragraph?.type !== "paragraph") return undefined;
  const lines = linesOf(paragraph);
  const from = lines.findLastIndex((line) => captionIn(line));
  if (from < 0) return undefined;
  const caption = captionIn(paragraphOf(lines.slice(from)));
  siblings.splice(at, 1, ...(from > 0 ? [paragraphOf(lines.slice(0, from))] : []));
  return caption;
}

/** A caption between two tables is the second one's, unless that has a caption below it too. */
function ownsCaptionBelow(siblings: readonly RootContent[], index: number): boolean {
  const at = neighbour(siblings, index, 1);
  if (siblings[at]?.type !== "paragraph" || !captionIn(siblings[at])) return false;
  const next = neighbour(siblings, at, 1);
  return siblings[next]?.type !== "table" || ownsCaptionBelow(siblings, next);
}

function takeBelow(siblings: RootContent[], index: number): string | undefined {
  const at = neighbour(siblings, index, 1);
  const paragraph = siblings[at];
  if (paragraph?.type !== "paragraph" || !ownsCaptionBelow(siblings, index)) return undefined;
  const [first, ...others] = linesOf(paragraph);
  const caption = captionIn(first);
  if (caption) siblings.splice(at, 1, ...(others.length > 0 ? [paragraphOf(others)] : []));
  return caption;
}

/** Moves a `Table: …` line from just above or below a table into the table's `data.caption`. */
export function captions({ tree, file }: Passage, report: Report): void {
  visit(tree, "table", (table, index, parent) => {
    if (!parent || index === undefined) return undefined;
    const siblings: RootContent[] = parent.children;
    const caption = takeAbove(siblings, index) ?? takeLastRow(table, file.text) ?? takeBelow(siblings, index);
    if (caption) table.data = { ...table.data, caption };
    if (caption && /\{.+\}/.test(caption)) {
      const message = "a caption is plain text, so the formula in this table's caption is printed as typed";
      report.warn("caption-formula", placeOfNode(file, table), message, "Move it to a sentence beside the table.");
    }
    return ["skip", siblings.indexOf(table) + 1];
  });
}
