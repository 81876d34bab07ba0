// What is done to a print. pdf-lib is slow to load, so this is imported while the browser is at work.
import type { Book } from "../../../documents/book.ts";
import { type Bookmark, setBookmarks } from "../../../pdf/bookmarks.ts";
import { finishPdf, type Pdf, showAsSpreads } from "../../../pdf/finish.ts";

export { readDestinations } from "../../../pdf/destinations.ts";
export { loadPrint } from "../../../pdf/load-print.ts";

export function bind(pdf: Pdf, book: Book, chapters: readonly Bookmark[]): Promise<Uint8Array> {
  setBookmarks(pdf, chapters);
  showAsSpreads(pdf);
  return finishPdf(pdf, book);
}
