import { toString as textOf } from "hast-util-to-string";
import { SKIP, visit } from "unist-util-visit";
import type { Report } from "../../diagnostics/report.ts";
import type { Book, Chapter } from "../book.ts";
import { replaceImages } from "../html/images.ts";
import { htmlOf, type Prose, proseOf } from "../html/prose.ts";
import { curlQuotes, withApostrophes } from "../html/quotes.ts";
import { isHeading, nameAnchor, newAnchors, newId, placeAnchors, resolveLinks } from "./anchors.ts";
import { labelBoxes } from "./boxes.ts";
import { chaptersFor, type Edition } from "./edition.ts";
import { setFigures } from "./figures.ts";
import { trimFootnotes } from "./footnotes.ts";
import { type SetTable, setTables } from "./tables.ts";

export interface Section {
  readonly id: string;
  readonly title: string;
  readonly children: Section[];
}

export interface SetChapter extends Section {
  readonly kind: Chapter["kind"];
  /** `3`, or `B` for an appendix. */
  readonly number?: string;
  readonly html: string;
  /** Of its text, in characters. */
  readonly length: number;
}

/** One edition of a book as HTML, with all that the contents and bookmarks need, for any paper. */
export interface Manuscript extends Omit<Book, "chapters"> {
  readonly chapters: readonly SetChapter[];
  readonly tables: readonly SetTable[];
}

const OWN_NUMBER = /^(\d+[.:)\s]|[IVX]+[.:)]\s|(chapter|part|appendix)\s+(\d+|[IVX]+|[A-Z])\b)/i;

function chapterNumbers(chapters: readonly Chapter[]): (string | undefined)[] {
  const numbered = chapters.filter(({ kind }) => kind === "chapter");
  const appendices = chapters.filter(({ kind }) => kind === "appendix");
  const wanted = numbered.length > 1 && numbered.filter(({ title }) => OWN_NUMBER.test(title)).length < 2;
  return chapters.map((chapter) => {
    if (chapter.kind === "appendix") return (appendices.indexOf(chapter) + 10).toString(36).toUpperCase();
    return chapter.kind === "chapter" && wanted ? String(numbered.indexOf(chapter) + 1) : undefined;
  });
}

/** The second- and third-level headings of the running text; those inside boxes and tables are not sections. */
function sectionsOf(passages: readonly Prose[]): Section[] {
  const sections: Section[] = [];
  let current: Section | undefined;
  for (const { tree } of passages) {
    visit(tree, "element", (element) => {
      if (["aside", "blockquote", "table", "li", "p"].includes(element.tagName)) return SKIP;
      const title = isHeading(element) ? textOf(element).replace(/\s+/g, " ").trim() : "";
      if (title === "") return undefined;
      const section = { id: String(element.properties.id), title, children: [] };
      if (element.tagName === "h3") (current?.children ?? sections).push(section);
      if (element.tagName === "h2") {
        sections.push(section);
        current = section;
      }
      return SKIP;
    });
  }
  return sections;
}

/** The chapter's title is its only first-level heading, whatever raw HTML says. */
function demoteTitles({ tree }: Prose): void {
  visit(tree, { tagName: "h1" }, (heading) => {
    Object.assign(heading, { tagName: "h2" });
  });
}

export function manuscriptOf(book: Book, edition: Edition, report: Report): Manuscript {
  const anchors = newAnchors();
  const tables: SetTable[] = [];
  let figureCount = 0;
  const isEnglish = /^en\b/i.test(book.language);
  const chapters = chaptersFor(edition, book.chapters);
  const numbers = chapterNumbers(chapters);

  const drafts = chapters.map(({ title, kind, passages }, at) => {
    const id = newId(anchors);
    const texts = passages.map((passage) => proseOf(passage, report));
    if (texts[0]) nameAnchor(anchors, texts[0], title, id);
    for (const prose of texts) {
      trimFootnotes(prose);
      demoteTitles(prose);
      placeAnchors(prose, anchors);
      replaceImages(prose, report);
      labelBoxes(prose, edition);
      figureCount = setFigures(prose, figureCount);
      // A licence is printed exactly as it was given.
      if (isEnglish && kind !== "licence") curlQuotes(prose);
      setTables(prose, anchors, tables);
    }
    return { id, title: withApostrophes(title), kind, number: numbers[at], texts };
  });
  for (const prose of drafts.flatMap(({ texts }) => texts)) resolveLinks(prose, anchors);

  return {
    ...book,
    tables,
    chapters: drafts.map(({ texts, ...chapter }) => ({
      ...chapter,
      children: chapter.kind === "licence" ? [] : sectionsOf(texts),
      html: texts.map(htmlOf).join("\n"),
      length: texts.reduce((sum, { tree }) => sum + textOf(tree).length, 0),
    })),
  };
}
