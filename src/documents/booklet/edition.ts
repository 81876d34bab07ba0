import { hasSecrets, isPrinted, treeFor } from "../../markdown/secrets/edition.ts";
import type { Book, Chapter } from "../shared/book.ts";
import { wordsFor } from "../shared/words.ts";

export type Edition = "players" | "gm";

/**
 * The chapters with only what this edition's readers may see. Secrets go before anything else is made,
 * so that they cannot reach the contents, the index, the bookmarks or the footnotes.
 */
export function chaptersFor(edition: Edition, chapters: readonly Chapter[]): readonly Chapter[] {
  return chapters.flatMap((chapter) => {
    if (!chapter.passages.some(hasSecrets)) return [chapter];
    const passages = chapter.passages.flatMap((passage) => {
      const tree = treeFor(edition, passage);
      return tree ? { ...passage, tree } : [];
    });
    const isLeft = edition === "gm" || passages.some(({ tree }) => tree.children.some(isPrinted));
    return isLeft ? [{ ...chapter, passages }] : [];
  });
}

/** A book that is all the GM's has its title from the GM's text, so the players' cover does without it. */
export function coverFor(edition: Edition, book: Book): Book {
  const isAllSecret = book.chapters.length > 0 && chaptersFor(edition, book.chapters).length === 0;
  return isAllSecret
    ? { ...book, title: wordsFor(book.language).houseRules, subtitle: undefined, author: undefined }
    : book;
}
