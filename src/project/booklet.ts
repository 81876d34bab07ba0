import type { Browser } from "puppeteer-core";
import { type Proof, withProof } from "../browser/print.ts";
import { fillPageNumbers, fitToPage, keepTableOpenings, keepTogether } from "../browser/print-pages.ts";
import { fitTables } from "../browser/print-tables.ts";
import { Fault, type Report } from "../diagnostics/report.ts";
import type { Book } from "../documents/book.ts";
import type { Edition } from "../documents/booklet/edition.ts";
import { bookletHtml, STYLE_SHEETS } from "../documents/booklet/html.ts";
import { type Layout, layoutOf } from "../documents/booklet/layout.ts";
import { type Manuscript, manuscriptOf } from "../documents/booklet/manuscript.ts";
import { runningHeadsCss } from "../documents/booklet/running-heads.ts";
import { DEFAULT_LOOK, type Look } from "../documents/look.ts";
import type { Paper } from "../documents/paper.ts";
import { setBookmarks } from "../pdf/bookmarks.ts";
import { readDestinations } from "../pdf/destinations.ts";
import { finishPdf, loadPdf, type Pdf, showAsSpreads } from "../pdf/finish.ts";
import { designOf } from "./templates.ts";

export interface BookletOptions {
  readonly paper: Paper;
  /** The players' unless given. */
  readonly edition?: Edition;
  readonly look?: Look;
}

const MOST_PRINTS = 5;
/** The share of the page's height up to which a table or box is never split. */
const KEPT_WHOLE = 0.3;
/** The share of a page that the start of a longer table must fill. */
const TABLE_OPENING = 0.22;

async function fitContent(proof: Proof, manuscript: Manuscript, layout: Layout, report: Report): Promise<void> {
  const squeezed = await proof.run(fitTables, { columns: layout.columns });
  for (const { place } of manuscript.tables.filter(({ id }) => squeezed.includes(id))) {
    report.warn(
      "table-too-wide",
      place,
      "this table is too wide for the page, so words in it are broken across lines",
      "Shorten its longest words, divide it into two tables, or choose a larger paper.",
    );
  }
  await proof.run(keepTogether, { tallestMm: layout.textHeight * KEPT_WHOLE });
  await proof.run(keepTableOpenings, { openingMm: layout.textHeight * TABLE_OPENING });
  await proof.run(fitToPage, undefined);
}

/** Prints, writes in the page numbers that were found, and prints again, until the print agrees with what it says. */
async function printUntilSettled(proof: Proof, manuscript: Manuscript, layout: Layout): Promise<Pdf> {
  let written: string | undefined;
  for (let count = 0; count < MOST_PRINTS; count++) {
    // The first print is only measured, and tags are much of a print's cost.
    const pdf = await loadPdf(await proof.print({ tagged: count > 0 }));
    const positions = readDestinations(pdf);
    const found = {
      pages: Object.fromEntries([...positions].map(([id, { page }]) => [id, page] as const).sort()),
      headsCss: runningHeadsCss(manuscript, layout, positions, pdf.getPageCount()),
    };
    if (JSON.stringify(found) === written) return pdf;
    written = JSON.stringify(found);
    await proof.run(fillPageNumbers, found);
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
  const html = bookletHtml(manuscript, { layout, ...designOf("booklet", look, STYLE_SHEETS) });
  const pdf = await withProof(browser, html, async (proof) => {
    await fitContent(proof, manuscript, layout, report);
    return printUntilSettled(proof, manuscript, layout);
  });
  setBookmarks(pdf, manuscript.chapters);
  showAsSpreads(pdf);
  return finishPdf(pdf, book);
}
