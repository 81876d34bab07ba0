import { withApostrophes } from "../html/quotes.ts";
import { renderTemplate, type Templates } from "../html/templates.ts";
import type { Layout } from "./layout.ts";
import type { Manuscript, Section } from "./manuscript.ts";

export interface Design {
  readonly layout: Layout;
  readonly templates: Templates;
  readonly styles: readonly string[];
}

export const STYLE_SHEETS = ["text.css", "tables.css", "charts.css", "front.css"];
const CHARACTERS_PER_SQUARE_MM = 0.11;
const LONG_CHAPTER_PAGES = 4;

/** A new page for each chapter suits long ones. With short ones it would leave much of the booklet blank. */
function chaptersRunOn({ chapters }: Manuscript, { textWidth, textHeight }: Layout): boolean {
  const pageLength = textWidth * textHeight * CHARACTERS_PER_SQUARE_MM;
  const long = chapters.filter(({ length }) => length >= LONG_CHAPTER_PAGES * pageLength);
  return long.length < chapters.length * 0.75;
}

function idsOf(sections: readonly Section[]): string[] {
  return sections.flatMap(({ id, children }) => [id, ...idsOf(children)]);
}

/** The whole booklet as one self-contained page. Its page numbers and running heads are blank until it is printed. */
export function bookletHtml(manuscript: Manuscript, { layout, templates, styles }: Design): string {
  const { title, subtitle, author, language, chapters, tables } = manuscript;
  const captioned = tables.filter(({ caption }) => caption);
  const targets = idsOf(chapters);
  return renderTemplate(templates, "booklet.hbs", {
    title: withApostrophes(title),
    subtitle: subtitle && withApostrophes(subtitle),
    author,
    language,
    layout,
    styles,
    runOn: chaptersRunOn(manuscript, layout),
    hasContents: targets.length > 1,
    chapters: chapters.map((chapter) => ({ ...chapter, isAppendix: chapter.kind === "appendix" })),
    tables: captioned.length > 1 ? captioned : [],
    targets,
  });
}
