import type { Nodes, RootContent } from "mdast";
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

/** The depth of a heading, even of one that is only a comment. */
export function depthOf(node: RootContent | undefined): number | undefined {
  return node?.type === "heading" ? node.depth : node?.data?.typedHeading?.depth;
}

function sectionAt(siblings: readonly RootContent[], start: number): RootContent[] {
  const depth = depthOf(siblings[start]) ?? 0;
  let end = start + 1;
  while (end < siblings.length && (depthOf(siblings[end]) ?? Infinity) > depth) end++;
  return siblings.slice(start, end).filter(({ type }) => type !== "footnoteDefinition");
}

/** A lone paragraph under a heading that is only a comment can be embedded in a sentence or a cell. */
function asOneParagraph(section: RootContent[]): RootContent[] {
  const [anchor, paragraph, more] = section;
  if (anchor?.type !== "html" || !anchor.data?.typedHeading || paragraph?.type !== "paragraph" || more) return section;
  return [{ ...paragraph, children: [...paragraph.children, anchor] }];
}

function addParts(parent: Nodes, isSecret: boolean, parts: Map<string, () => Excerpt>): void {
  if (!("children" in parent) || parent.type === "paragraph" || parent.type === "table") return;
  const excerpt = (typed: RootContent[]): Excerpt => {
    const blocks =
      parent.type === "list" ? [{ ...parent, children: typed as typeof parent.children }] : asOneParagraph(typed);
    // A secret stays one wherever it is quoted.
    return {
      typed,
      blocks: isSecret ? [{ type: "callout", kind: "gm", children: blocks as Callout["children"] }] : blocks,
    };
  };
  parent.children.forEach((node, at, siblings) => {
    const names = [node.type === "heading" ? textOf(node, { includeHtml: false }) : "", node.data?.typedHeading?.name];
    for (const key of names.map((name) => keyOf(name ?? "")))
      if (key && !parts.has(key)) parts.set(key, () => excerpt(sectionAt(siblings, at)));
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
