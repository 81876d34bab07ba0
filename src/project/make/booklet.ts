import type { Browser } from "puppeteer-core";
import { type Proof, withProof } from "../../browser/print.ts";
import { closeGalley, closeHoles, openGalley } from "../../browser/print-flow.ts";
import { hyphenateText, tieLastWords } from "../../browser/print-hyphens.ts";
import { fillPageNumbers, fitToPage, keepTogether, reservePageNumbers } from "../../browser/print-pages.ts";
import { lowerAnchors, tidyPageNumbers } from "../../browser/print-references.ts";
import { fitTables } from "../../browser/print-tables.ts";
import { Fault, type Report } from "../../diagnostics/report.ts";
import type { Book } from "../../documents/book.ts";
import type { Edition } from "../../documents/booklet/edition.ts";
import { reportMissing, withStandIns } from "../../documents/booklet/glyphs.ts";
import { bookletHtml, STYLE_SHEETS } from "../../documents/booklet/html.ts";
import { type Layout, layoutOf } from "../../documents/booklet/layout.ts";
import { type Manuscript, manuscriptOf } from "../../documents/booklet/manuscript.ts";
import { type Position, runningHeadsCss } from "../../documents/booklet/running-heads.ts";
import { DEFAULT_LOOK, type Look } from "../../documents/look.ts";
import type { Paper } from "../../documents/paper.ts";
import { setBookmarks } from "../../pdf/bookmarks.ts";
import { readDestinations } from "../../pdf/destinations.ts";
import { finishPdf, loadPdf, type Pdf, showAsSpreads } from "../../pdf/finish.ts";
import { fontsOf } from "../design/fonts.ts";
import { breaksOf } from "../design/hyphenation.ts";
import { designOf, readTemplates } from "../design/templates.ts";

export interface BookletOptions {
  readonly paper: Paper;
  /** The players' unless given. */
  readonly edition?: Edition;
  readonly look?: Look;
}

interface Setting {
  readonly manuscript: Manuscript;
  readonly layout: Layout;
  /** The characters that no font has. */
  readonly missing: ReadonlySet<string>;
}

/** One print is the rule, and a second mends a wrong forecast. More are for a page number that moves its own target. */
const MOST_PRINTS = 5;
/** The shares of the page's height up to which a box and a table are kept whole. */
const [WHOLE_BOX, WHOLE_TABLE] = [0.3, 0.9];

async function fitContent(proof: Proof, { manuscript, layout }: Setting, report: Report): Promise<void> {
  await proof.run(reservePageNumbers, undefined);
  await proof.run(lowerAnchors, undefined);
  const squeezed = await proof.run(fitTables, { columns: layout.columns });
  for (const { place } of manuscript.tables.filter(({ id }) => squeezed.includes(id))) {
    report.warn(
      "table-too-wide",
      place,
      "this table is too wide for the page, so words in it are broken across lines",
      "Shorten its longest words, divide it into two tables, or choose a larger paper.",
    );
  }
  await proof.run(tieLastWords, undefined);
  await proof.run(hyphenateText, breaksOf(await proof.run(hyphenateText, undefined)));
  await proof.run(keepTogether, { boxMm: layout.textHeight * WHOLE_BOX, tableMm: layout.textHeight * WHOLE_TABLE });
  await proof.run(fitToPage, undefined);
}

/** Writes in the page numbers that the galley foretells, and prints until the print agrees with what it says. */
async function printUntilSettled(proof: Proof, { manuscript, layout, missing }: Setting): Promise<Pdf> {
  let written: Parameters<typeof fillPageNumbers>[0] | undefined;
  const isWritten = async (positions: ReadonlyMap<string, Position>): Promise<boolean> => {
    const pages = Object.fromEntries([...positions].map(([id, { page }]) => [id, page] as const));
    const headsCss = withStandIns(runningHeadsCss(manuscript, layout, positions), missing);
    if (written?.headsCss === headsCss && Object.keys(pages).every((id) => written?.pages[id] === pages[id]))
      return true;
    written = { pages, headsCss };
    await proof.run(fillPageNumbers, written);
    await proof.run(tidyPageNumbers, undefined);
    return false;
  };

  await proof.run(openGalley, layout);
  await proof.run(closeHoles, undefined);
  const forecast = new Map(await proof.run(closeGalley, undefined));
  await isWritten(forecast);
  for (let count = 0; count < MOST_PRINTS; count++) {
    const pdf = await loadPdf(await proof.print());
    const found = readDestinations(pdf);
    // A hair's difference in height is no reason to print again.
    for (const [id, position] of forecast) if (found.get(id)?.page === position.page) found.set(id, position);
    if (await isWritten(found)) return pdf;
  }
  throw new Fault("page-numbers", `the booklet's page numbers were still moving after ${MOST_PRINTS} prints`, {
    hint: "Try another paper size, or shorten the longest headings.",
  });
}

export async function printBooklet(
  browser: Browser,
  book: Book,
  { paper, edition = "players", look = DEFAULT_LOOK }: BookletOptions,
  report: Report,
): Promise<Uint8Array> {
  const layout = layoutOf(paper);
  const manuscript = manuscriptOf(book, edition, report);
  const bare = bookletHtml(manuscript, { layout, templates: readTemplates("booklet", look), styles: [] });
  const fonts = fontsOf(look, bare);
  reportMissing(book, fonts.missing, report);
  const html = bookletHtml(manuscript, { layout, ...designOf("booklet", look, STYLE_SHEETS, fonts) });
  const setting = { manuscript, layout, missing: fonts.missing };
  const pdf = await withProof(browser, withStandIns(html, fonts.missing), async (proof) => {
    await fitContent(proof, setting, report);
    return printUntilSettled(proof, setting);
  });
  setBookmarks(pdf, manuscript.chapters);
  showAsSpreads(pdf);
  return finishPdf(pdf, book);
}
