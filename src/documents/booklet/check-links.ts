import type { Nodes } from "mdast";
import { Report } from "../../diagnostics/report.ts";
import { didYouMean, quoted } from "../../diagnostics/words.ts";
import { decoded, NO_NUMBER } from "../../markdown/addresses.ts";
import { hasSecrets } from "../../markdown/secrets/edition.ts";
import type { Book } from "../shared/book.ts";
import { type NamedPicture, pictureKey, picturesIn } from "../shared/html/images.ts";
import { placeOfElement } from "../shared/html/prose.ts";
import { type Anchors, targetOf, titlesNear, wordsIn } from "./anchors.ts";
import { type HtmlChapter, readHtmlBook, type Text } from "./html-chapters.ts";
import { isFootnoteLink, isOnTheWeb, type Link, linksIn } from "./references.ts";

/** Looking for a near miss is slow in a big book, and after a few the writer has the idea. */
const MOST_GUESSES = 50;

/** A shipped rule may refer to another that is off, and that is no fault of the GM's. */
function unresolved(htmlChapters: readonly HtmlChapter[], anchors: Anchors): { text: Text; link: Link }[] {
  return htmlChapters
    .flatMap(({ texts }) => texts.filter(({ isShipped }) => !isShipped))
    .flatMap((text) => linksIn(text).map((link) => ({ text, link })))
    .filter(({ text, link }) => link.href !== "" && !isFootnoteLink(link) && !targetOf(link.href, text, anchors));
}

function warnOfDeadLinks(htmlChapters: readonly HtmlChapter[], anchors: Anchors, report: Report): void {
  for (const [count, { text, link }] of unresolved(htmlChapters, anchors).entries()) {
    const href = decoded(link.href);
    const titles = count < MOST_GUESSES ? titlesNear(link.href, text, anchors) : [];
    const guess = didYouMean(href.replace(/^.*#/s, "").replaceAll("-", " "), titles);
    const words = wordsIn(link.element);
    const isBare = link.element.children.length === 0;
    const outcome = isBare ? "left out" : `printed as ${words === NO_NUMBER ? quoted(words) : "plain text"}`;
    report.warn(
      "dead-link",
      placeOfElement(text.file, link.element),
      `the link to ${quoted(href)} leads to nothing in the booklet, so it is ${outcome}${guess}`,
      text.file.conversion
        ? "Edit the link so that it leads to a heading of the document, or remove it."
        : words === NO_NUMBER
          ? "Put \\label{its-name} or {#its-name} at the end of the heading or the caption that is meant."
          : "Link to a heading, rule or table as [words](#its-name), or to a file that is printed as [words](file.md).",
    );
  }
}

/** A link's words are the writer's own and stay, though what it leads to is gone. */
function warnOfNamedSecrets(book: Book, all: Anchors, report: Report): void {
  const { htmlChapters, anchors } = readHtmlBook(book, "players", new Report());
  for (const { text, link } of unresolved(htmlChapters, anchors)) {
    const title = targetOf(link.href, text, all)?.title;
    if (title !== undefined && wordsIn(link.element) === NO_NUMBER)
      report.warn(
        "secret-named",
        placeOfElement(text.file, link.element),
        `this refers to something that is for the GM only, so the players read ${quoted(NO_NUMBER)} here`,
        "Move the sentence into a > [!gm] box.",
      );
    if (!title || !wordsIn(link.element).toLowerCase().includes(title.toLowerCase())) continue;
    report.warn(
      "secret-named",
      placeOfElement(text.file, link.element),
      `${quoted(title)} is for the GM only, but the players can read its name in this link`,
      "Move the sentence into a > [!gm] box, or give the link other words.",
    );
  }
}

function hasLinks(node: Nodes, isShipped: boolean): boolean {
  if (node.type === "html") return /<(?:a|img|script|style|iframe|svg)\b/i.test(node.value);
  if (node.type === "image" || node.type === "imageReference") return true;
  if ((node.type === "link" || node.type === "definition") && !isShipped && !isOnTheWeb(node.url)) return true;
  return "children" in node && node.children.some((child) => hasLinks(child, isShipped));
}

/** Reads the whole book with no browser. Warns of dead links, and gives the pictures that its text names. */
export function checkLinks(book: Book, report: Report): NamedPicture[] {
  // Making a big book's HTML is slow, and many have nothing to look up.
  const passages = book.chapters.flatMap((chapter) => chapter.passages);
  if (!passages.some(({ tree, isShipped = false }) => hasLinks(tree, isShipped))) return [];
  const { htmlChapters, anchors } = readHtmlBook(book, "gm", report);
  warnOfDeadLinks(htmlChapters, anchors, report);
  const texts = htmlChapters.flatMap((chapter) => chapter.texts);
  const hasOwnLinks = texts.some((text) => !text.isShipped && linksIn(text).length > 0);
  if (hasOwnLinks && passages.some(hasSecrets)) warnOfNamedSecrets(book, anchors, report);
  const pictures = texts.flatMap(picturesIn);
  if (pictures.length === 0) return [];
  const theirs = readHtmlBook(book, "players", new Report()).htmlChapters.flatMap((chapter) =>
    chapter.texts.flatMap(picturesIn),
  );
  const keyOf = ({ place, source }: NamedPicture): string => pictureKey(place.file, source);
  const open = new Set(theirs.map(keyOf));
  return pictures.map((picture) => ({ ...picture, isPublic: open.has(keyOf(picture)) }));
}
