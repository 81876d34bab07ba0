import type { Root } from "mdast";
import { visit } from "unist-util-visit";
import type { Chapter } from "../book.ts";

export type Edition = "players" | "gm";

function removeSecrets(tree: Root): void {
  visit(tree, "callout", (callout, index, parent) => {
    if (callout.kind !== "gm" || !parent || index === undefined) return undefined;
    parent.children.splice(index, 1);
    return index;
  });
}

function isAllSecret(chapter: Chapter): boolean {
  const blocks = chapter.passages
    .flatMap(({ tree }) => tree.children)
    .filter(({ type }) => !["yaml", "definition", "footnoteDefinition"].includes(type));
  return blocks.length > 0 && blocks.every((block) => block.type === "callout" && block.kind === "gm");
}

/**
 * A copy of the chapters with only what this edition's readers may see. Secrets go before anything else is made,
 * so that they cannot reach the contents, the bookmarks or the footnotes.
 */
export function chaptersFor(edition: Edition, chapters: readonly Chapter[]): Chapter[] {
  const shown = edition === "gm" ? chapters : chapters.filter((chapter) => !isAllSecret(chapter));
  return shown.map((chapter) => ({
    ...chapter,
    passages: chapter.passages.map(({ file, tree }) => {
      const copy = structuredClone(tree);
      if (edition === "players") removeSecrets(copy);
      return { file, tree: copy };
    }),
  }));
}
