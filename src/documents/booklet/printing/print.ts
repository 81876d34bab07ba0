import { setImmediate as nextTurn } from "node:timers/promises";
import type { Browser } from "puppeteer-core";
import type { Report } from "../../../diagnostics/report.ts";
import type { Book } from "../../shared/book.ts";
import { DEFAULT_LOOK, type Look } from "../../shared/look.ts";
import type { Paper } from "../../shared/paper.ts";
import { coverFor, type Edition } from "../edition.ts";
import { type Copy, copyOf } from "./copy.ts";
import { asPrinted, type Draft, type PageRange, type Pagination, printDraft } from "./draft.ts";
import { splitCopy } from "./frame.ts";
import { hashOf } from "./hash.ts";
import { forecastOf, type Job, makeUp, type SetPart } from "./make-up.ts";
import { forgetUnused, recall, remember } from "./memory.ts";
import { partsOf } from "./parts.ts";
import { ahead, Press } from "./press.ts";
import { printUntilSettled } from "./settle.ts";
import { giveBack, type Stone, takeStone, withFrame } from "./stone.ts";

/** For a booklet that is being looked at while it is edited. */
export interface Live {
  /** Stops the work, which then fails. */
  readonly signal?: AbortSignal;
  /** The print that is on show, and the pages of it that are in view. */
  readonly shown?: { readonly last: Pagination; readonly inView: PageRange };
  /** The rest of the work waits for this. */
  onDraft(draft: Draft): Promise<void>;
  onPrinted(pagination: Pagination): void;
}

export interface BookletOptions {
  readonly paper: Paper;
  /** The players' unless given. */
  readonly edition?: Edition;
  readonly look?: Look;
  readonly live?: Live;
}

function reportSqueezed({ manuscript }: Copy, set: readonly SetPart[], report: Report): void {
  const squeezed = new Set(set.flatMap(({ fitted }) => fitted.squeezed));
  for (const { place } of manuscript.tables.filter(({ id }) => squeezed.has(id))) {
    report.warn(
      "table-too-wide",
      place,
      "this table is too wide for the page, so words in it are broken across lines",
      "Shorten its longest words, divide it into two tables, or choose a larger paper.",
    );
  }
}

/** Fits each part to its pages, unless it is as it was last time, and then prints them all together. */
export async function printBooklet(
  browser: Browser,
  whole: Book,
  { paper, edition = "players", look = DEFAULT_LOOK, live }: BookletOptions,
  report: Report,
): Promise<Uint8Array> {
  const book = coverFor(edition, whole);
  // The browser gets its pages ready while this thread makes the copy, but not at a draft's expense.
  const isDraftFirst = live?.shown !== undefined;
  const press = new Press(browser);
  const taking = ahead(takeStone(browser));
  if (!isDraftFirst) press.open();
  await nextTurn();

  const name = [book.title, paper, edition, look.theme, look.ink];
  const memory = recall(name);
  let stone: Stone | undefined;
  try {
    const copy = copyOf(book, { paper, edition, look }, report);
    const splitting = splitCopy((await taking).proof, copy);
    const framing = splitting.then(({ frame }) => frame);
    if (!isDraftFirst) press.prepare(copy, framing);
    stone = await withFrame(browser, await taking, copy, framing);
    const { frame, units, linked, cited } = await splitting;
    const setting = hashOf(frame.hash, paper, await browser.version());
    const job: Job = { browser, copy, frame, setting, memory, signal: live?.signal };

    const parts = partsOf(units, stone.kinds);
    const draft = live?.shown && (await printDraft(job, stone.proof, { parts, linked }, live.shown));
    if (draft && !report.failed) await live?.onDraft(draft);
    press.prepare(copy, frame);
    const onSet: Job["onSet"] = (set) => press.fill(copy, frame, set);
    const placed = await makeUp({ ...job, onSet }, stone.proof, parts, linked);
    forgetUnused(memory);
    reportSqueezed(copy, placed, report);

    const forecast = forecastOf(placed, linked);
    const { pdf, positions } = await printUntilSettled(job, placed, { forecast, cited, press });
    const { chapters } = copy.manuscript;
    live?.onPrinted({ parts: asPrinted(placed, positions), linked, positions, chapters: chapters.map(({ id }) => id) });
    return await (await import("./bind.ts")).bind(pdf, book, chapters);
  } finally {
    remember(name, memory);
    press.close();
    // One that never got its frame may hold another booklet's fonts.
    if (stone) giveBack(browser, stone);
    else taking.then(({ proof }) => proof.close()).catch(() => undefined);
  }
}
