import type { Heading, Parent, RootContent } from "mdast";
import { isSecretFile, isSecretPassage } from "../../source/audience.ts";
import type { Passage } from "../../source/markdown/nodes.ts";
import type { BookPassage, Chapter } from "../book.ts";

export type Edition = "players" | "gm";

/** A secret note stays secret where another embeds it. */
function isSecret(node: RootContent): boolean {
  const origin = node.data?.origin;
  return (node.type === "callout" && node.kind === "gm") || (origin !== undefined && isSecretFile(origin.file));
}

function isPrinted(node: RootContent): boolean {
  if (node.type === "html") return node.value.replace(/<!--.*?-->/gs, "").trim() !== "";
  return !["yaml", "definition", "footnoteDefinition", "thematicBreak"].includes(node.type);
}

function holdsSecret(node: RootContent): boolean {
  return isSecret(node) || ("children" in node && node.children.some(holdsSecret));
}

export function hasSecrets(passage: Passage): boolean {
  return isSecretPassage(passage) || passage.tree.children.some(holdsSecret);
}

/** A heading with nothing but secrets under it would be left bare, and would tell what they are about. */
function headsOnlySecrets({ depth }: Heading, siblings: readonly RootContent[], at: number): boolean {
  let found = false;
  for (let next = at + 1; next < siblings.length; next++) {
    const node = siblings[next] as RootContent;
    if (node.type === "heading" && node.depth <= depth) break;
    if (isSecret(node)) found = true;
    else if (node.type !== "heading" && isPrinted(node)) return false;
  }
  return found;
}

function removeSecrets(parent: Parent): void {
  parent.children = parent.children.filter((node, at, all) => {
    if (isSecret(node) || (node.type === "heading" && headsOnlySecrets(node, all, at))) return false;
    if (!("children" in node) || node.children.length === 0) return true;
    removeSecrets(node);
    return node.children.length > 0;
  });
}

function copyOf(passage: BookPassage): BookPassage {
  return { ...passage, tree: structuredClone(passage.tree) };
}

function forPlayers(chapter: Chapter): Chapter[] {
  const passages = chapter.passages.filter((passage) => !isSecretPassage(passage)).map(copyOf);
  for (const { tree } of passages) removeSecrets(tree);
  const isAllSecret = chapter.passages.some(hasSecrets) && !passages.some(({ tree }) => tree.children.some(isPrinted));
  return isAllSecret ? [] : [{ ...chapter, passages }];
}

/**
 * A copy of the chapters with only what this edition's readers may see. Secrets go before anything else is made,
 * so that they cannot reach the contents, the index, the bookmarks or the footnotes.
 */
export function chaptersFor(edition: Edition, chapters: readonly Chapter[]): Chapter[] {
  return edition === "players"
    ? chapters.flatMap(forPlayers)
    : chapters.map((chapter) => ({ ...chapter, passages: chapter.passages.map(copyOf) }));
}
