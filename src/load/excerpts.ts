import type { Heading, Nodes, RootContent } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import type { Callout, Passage } from "../markdown/nodes.ts";
import { isSecretNode } from "../markdown/secrets/edition.ts";

/** Some blocks of a note. `typed` are its own nodes; `blocks` are those in whatever they need round them. */
export interface Excerpt {
  readonly typed: readonly RootContent[];
  readonly blocks: readonly RootContent[];
}

const keyOf = (words: string): string =>
  words
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");

export function bodyOf({ tree }: Passage): RootContent[] {
  return tree.children.filter(({ type }) => type !== "yaml" && type !== "footnoteDefinition");
}

function sectionAt(siblings: readonly RootContent[], start: number): RootContent[] {
  const { depth } = siblings[start] as Heading;
  let end = start + 1;
  for (let node = siblings[end]; node && !(node.type === "heading" && node.depth <= depth); ) node = siblings[++end];
  return siblings.slice(start, end).filter(({ type }) => type !== "footnoteDefinition");
}

function addParts(parent: Nodes, isSecret: boolean, parts: Map<string, () => Excerpt>): void {
  if (!("children" in parent) || parent.type === "paragraph" || parent.type === "table") return;
  const excerpt = (typed: RootContent[]): Excerpt => {
    const blocks = parent.type === "list" ? [{ ...parent, children: typed as typeof parent.children }] : typed;
    // A secret stays one wherever it is quoted.
    return {
      typed,
      blocks: isSecret ? [{ type: "callout", kind: "gm", children: blocks as Callout["children"] }] : blocks,
    };
  };
  parent.children.forEach((node, at, siblings) => {
    const heading = node.type === "heading" ? keyOf(textOf(node, { includeHtml: false })) : "";
    if (heading && !parts.has(heading)) parts.set(heading, () => excerpt(sectionAt(siblings, at)));
    if (node.data?.blockId) parts.set(`^${keyOf(node.data.blockId)}`, () => excerpt([node]));
    addParts(node, isSecret || isSecretNode(node), parts);
  });
}

const partsByNote = new WeakMap<Passage, Map<string, () => Excerpt>>();

/** A whole note, the section under one of its headings, or the block called `^id`. */
export function excerptOf(note: Passage, part: string | undefined): Excerpt | undefined {
  if (!part) return { typed: bodyOf(note), blocks: bodyOf(note) };
  let parts = partsByNote.get(note);
  if (!parts) {
    parts = new Map();
    partsByNote.set(note, parts);
    addParts(note.tree, false, parts);
  }
  return parts.get((part[0] === "^" ? "^" : "") + keyOf(part))?.();
}
