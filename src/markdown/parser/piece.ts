import type { Nodes, Parents, RootContent } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";
import type { Piece, Plugin } from "../plugin.ts";

declare module "mdast" {
  interface Node {
    /** Where a node starts and ends in its piece, until it is given its position in the file. */
    span?: [start: number, end: number];
  }
}

/** A piece's own text, between the lines that stand for the rest of its file. */
export interface Surrounded extends Piece {
  readonly start: number;
  readonly end: number;
}

export interface PieceTree {
  readonly blocks: RootContent[];
  /** What its last block does at the cut: it ends, it is a list with more items to come, or it runs on. */
  readonly last: "ends" | "list" | "open";
}

/** Emphasis inside more of it than this is plain text, so that no walk of the tree runs out of stack. */
const DEEPEST_EMPHASIS = 24;

const isEmphasis = (node: Nodes): node is Parents => /^(?:emphasis|strong|delete)$/.test(node.type);

function flatten(parent: Parents): void {
  const [waiting, children] = [parent.children.toReversed(), [] as RootContent[]];
  for (let node = waiting.pop(); node; node = waiting.pop())
    if (isEmphasis(node)) waiting.push(...node.children.toReversed());
    else children.push(node);
  (parent as { children: RootContent[] }).children = children;
}

/** Puts a short span in place of each position. A web address that remark-gfm found late has none but its parent's. */
function addSpans(node: Nodes, piece: Surrounded, outer: [number, number], depth: number): void {
  const [{ position }, { start, end }] = [node, piece];
  node.span = position
    ? [(position.start.offset ?? 0) - start, Math.min(position.end.offset ?? 0, end) - start]
    : outer;
  node.position = undefined;
  if (!("children" in node)) return;
  const inner = isEmphasis(node) ? depth + 1 : depth;
  if (inner >= DEEPEST_EMPHASIS) flatten(node);
  for (const child of node.children) addSpans(child, piece, node.span, inner);
}

const startOf = (node: Nodes | undefined): number => node?.position?.start.offset ?? 0;

export function parsePiece(piece: Surrounded, plugins: readonly Plugin[]): PieceTree {
  const syntax = plugins.flatMap((plugin) => plugin.syntax?.(piece) ?? []);
  const all = unified().use(remarkParse).use(syntax).parse(piece.text).children;
  const final = all.at(-1);
  let last: PieceTree["last"] = piece.end === piece.text.length || startOf(final) === piece.end ? "ends" : "open";
  if (last === "open" && final?.type === "list" && startOf(final.children.at(-1)) === piece.end) {
    last = "list";
    final.children.pop();
  }
  const blocks = last === "open" ? [] : all.filter((node) => startOf(node) >= piece.start && startOf(node) < piece.end);
  for (const block of blocks) addSpans(block, piece, [0, 0], 0);
  return { blocks, last };
}
