import type { Heading, Parent, RootContent } from "mdast";
import { isSecretFile, isSecretPassage } from "../../source/audience.ts";
import type { Passage } from "../../source/markdown/nodes.ts";
import type { Chapter } from "../book.ts";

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

function withoutSecrets<T extends Parent>(parent: T): T {
  const children = parent.children.flatMap((node, at, all) => {
    if (isSecret(node) || (node.type === "heading" && headsOnlySecrets(node, all, at))) return [];
    if (!("children" in node) || !holdsSecret(node)) return [node];
    const rest = withoutSecrets(node);
    return rest.children.length > 0 ? [rest] : [];
  });
  return { ...parent, children };
}

function forPlayers(chapter: Chapter): Chapter[] {
  if (!chapter.passages.some(hasSecrets)) return [chapter];
  const passages = chapter.passages
    .filter((passage) => !isSecretPassage(passage))
    .map((passage) => ({ ...passage, tree: withoutSecrets(passage.tree) }));
  return passages.some(({ tree }) => tree.children.some(isPrinted)) ? [{ ...chapter, passages }] : [];
}

/**
 * The chapters with only what this edition's readers may see. Secrets go before anything else is made,
 * so that they cannot reach the contents, the index, the bookmarks or the footnotes.
 */
export function chaptersFor(edition: Edition, chapters: readonly Chapter[]): readonly Chapter[] {
  return edition === "players" ? chapters.flatMap(forPlayers) : chapters;
}
