import type { Element } from "hast";
import { type Diagnostic, Report } from "../../diagnostics/report.ts";
import { isSecretFile } from "../../markdown/secrets/audience.ts";
import { hasSecrets } from "../../markdown/secrets/edition.ts";
import type { Book, BookPassage, Chapter } from "../shared/book.ts";
import { eachNamed } from "../shared/html/elements.ts";
import { type Prose, proseOf } from "../shared/html/prose.ts";
import {
  type Anchors,
  isHeading,
  nameAnchor,
  nameFile,
  nameRule,
  newAnchors,
  newId,
  placeAnchors,
  type Target,
  titleOf,
} from "./anchors.ts";
import { chaptersFor, type Edition } from "./edition.ts";
import { shapeStatBlocks } from "./stat-blocks.ts";

export interface Text extends Prose {
  /** Its heading, if it is a rule. */
  readonly rule?: Target;
  readonly isShipped: boolean;
  readonly isSecret: boolean;
}

export interface HtmlChapter extends Target {
  readonly kind: Chapter["kind"];
  readonly page?: Chapter["page"];
  readonly texts: readonly Text[];
}

interface HtmlBook {
  readonly htmlChapters: readonly HtmlChapter[];
  readonly anchors: Anchors;
  readonly warnings: readonly Diagnostic[];
}

/** The chapter's title is its only first-level heading, whatever raw HTML says. */
function demoteTitles({ tree }: Prose): void {
  eachNamed(tree, "h1", (heading) => {
    Object.assign(heading, { tagName: "h2" });
  });
}

/** The ids that were typed in a part's title stand at the head of its text, which is a page later. */
function nameTitle(text: Prose, part: Target, anchors: Anchors): void {
  for (const node of text.tree.children) {
    if (node.type !== "element") continue;
    if (node.tagName !== "a") return;
    nameAnchor(anchors, text, String(node.properties.id), part);
  }
}

function textOf(passage: BookPassage, chapter: Target & Pick<Chapter, "kind">, anchors: Anchors, report: Report): Text {
  // A rule, or a short note among others, is a section of its chapter under a heading that nobody typed.
  const opening = passage.tree.children.find(({ type }) => type !== "yaml");
  const isSection = opening?.type === "heading" && !opening.position;
  const text = {
    isSecret: isSecretFile(passage.file),
    isShipped: passage.isShipped ?? false,
    ...proseOf(passage, report),
    rule: undefined as Target | undefined,
  };
  demoteTitles(text);
  shapeStatBlocks(text);
  if (!isSection) nameAnchor(anchors, text, chapter.title, chapter);
  if (chapter.kind === "part") nameTitle(text, chapter, anchors);
  placeAnchors(text, anchors);
  const heading = text.tree.children.find((node): node is Element => node.type === "element" && isHeading(node));
  const section = isSection && heading ? { id: String(heading.properties.id), title: titleOf(heading) } : undefined;
  nameFile(anchors, text, section ?? chapter);
  if (passage.rule !== undefined && section) {
    text.rule = section;
    nameRule(anchors, passage.rule, section);
  }
  return text;
}

function htmlBookOf(book: Book, edition: Edition): HtmlBook {
  const report = new Report();
  const anchors = newAnchors();
  const htmlChapters = chaptersFor(edition, book.chapters).map(({ title, kind, page, passages }) => {
    const chapter = { id: newId(anchors), title, kind };
    const texts = passages.map((passage) => textOf(passage, chapter, anchors, report));
    if (texts[0]) nameAnchor(anchors, texts[0], title, chapter);
    return { ...chapter, page, texts };
  });
  // A lone file's first heading has gone to the cover, but links to it should still lead to the start.
  const [first] = htmlChapters;
  if (first?.texts[0]) nameAnchor(anchors, first.texts[0], book.title, { id: first.id, title: book.title });
  return { htmlChapters, anchors, warnings: report.diagnostics };
}

/** By a book's chapters, which stay the same when it is given its pictures. */
const unused = new WeakMap<Book["chapters"], Map<string, HtmlBook>>();

/** A book with no secrets has the same chapters for everyone. */
function keyOf({ title, chapters }: Book, edition: Edition): string {
  return `${chapters.some(({ passages }) => passages.some(hasSecrets)) ? edition : "any"} ${title}`;
}

/**
 * One edition's chapters as safe HTML, with an id on all that can be referred to. They must not be changed: making them
 * is most of the work of a booklet, so they are kept for `takeHtmlBook`.
 */
export function readHtmlBook(book: Book, edition: Edition, report: Report): HtmlBook {
  const htmlBook = takeHtmlBook(book, edition, report);
  const kept = unused.get(book.chapters) ?? new Map<string, HtmlBook>();
  unused.set(book.chapters, kept.set(keyOf(book, edition), htmlBook));
  return htmlBook;
}

/** Chapters that nobody else has, to be changed at will. */
export function takeHtmlBook(book: Book, edition: Edition, report: Report): HtmlBook {
  const kept = unused.get(book.chapters);
  const key = kept ? keyOf(book, edition) : "";
  const htmlBook = kept?.get(key) ?? htmlBookOf(book, edition);
  kept?.delete(key);
  for (const warning of htmlBook.warnings) report.add(warning);
  return htmlBook;
}
