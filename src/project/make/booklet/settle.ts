import { type PageNumbers, writePageNumbers } from "../../../browser/booklet/references.ts";
import { type OpenProof, openProof } from "../../../browser/print.ts";
import { Fault } from "../../../diagnostics/report.ts";
import { withStandIns } from "../../../documents/booklet/glyphs.ts";
import { type Position, runningHeadsCss } from "../../../documents/booklet/running-heads.ts";
import type { Pdf } from "../../../pdf/finish.ts";
import { type Copy, fill, hashOf } from "./copy.ts";
import type { Job, SetPart } from "./make-up.ts";

export type Positions = ReadonlyMap<string, Position>;

/** One print is the rule, and a second mends a wrong forecast. More are for a page number that moves its own target. */
const MOST_PRINTS = 5;

export function numbersOf({ manuscript, layout, missing }: Copy, positions: Positions): PageNumbers {
  const pages = Object.fromEntries([...positions].map(([id, { page }]) => [id, page]));
  return { pages, rooms: {}, headsCss: withStandIns(runningHeadsCss(manuscript, layout, positions), missing) };
}

/** A proof with the frame in it, to be printed once. Chromium numbers a PDF's tags by all that its page has done. */
export async function openPress({ browser, frame }: Pick<Job, "browser" | "frame">): Promise<OpenProof> {
  const press = await openProof(browser, "screen");
  try {
    await press.load(frame);
    return press;
  } catch (error) {
    await press.close();
    throw error;
  }
}

async function printOn(
  press: OpenProof,
  job: Job,
  set: readonly SetPart[],
  numbers: PageNumbers,
): Promise<{ pdf: Pdf; found: Positions }> {
  const { copy, signal } = job;
  signal?.addEventListener("abort", press.close);
  try {
    signal?.throwIfAborted();
    for (const { part, fitted } of set) await fill(press, copy, part.at, fitted.html);
    await press.run(writePageNumbers, numbers);
    const [bytes, { loadPrint, readDestinations }] = await Promise.all([press.print(), import("./bind.ts")]);
    const pdf = await loadPrint(bytes);
    return { pdf, found: readDestinations(pdf) };
  } finally {
    signal?.removeEventListener("abort", press.close);
    void press.close();
  }
}

const figuresOf = (page: unknown): number => String(page ?? "").length;

/** A number that pushes its own target back a page and then shrinks would never settle, so it keeps the room it has had. */
function roomsFor({ pages }: PageNumbers, earlier: readonly PageNumbers[]): PageNumbers["rooms"] {
  const rooms = Object.keys(pages).map(
    (id) => [id, Math.max(0, ...earlier.map((each) => figuresOf(each.pages[id])))] as const,
  );
  return Object.fromEntries(rooms.filter(([id, room]) => room > figuresOf(pages[id])));
}

/**
 * Writes in the page numbers that the galley foretells, and prints until the print agrees with what it says. `ready`
 * serves for the first print.
 */
export async function printUntilSettled(
  job: Job,
  set: readonly SetPart[],
  { forecast, cited, ready }: { forecast: Positions; cited: readonly string[]; ready: OpenProof },
): Promise<{ pdf: Pdf; positions: Positions }> {
  const { copy, memory } = job;
  // A hair's difference in height is no reason to print again.
  const reconciled = (found: Iterable<readonly [string, Position]>): Positions =>
    new Map(
      [...found].map(([id, at]) => [id, forecast.get(id)?.page === at.page ? (forecast.get(id) as Position) : at]),
    );

  // If this same forecast proved wrong last time, its correction is tried first. While the numbers in the text keep
  // their lengths, that print is laid out just as the forecast's would be, so both ways end at the same pages.
  const foretold = hashOf(JSON.stringify([...forecast].map(([id, { page }]) => [id, page])));
  const corrected = reconciled(memory.outcome?.forecast === foretold ? memory.outcome.found : forecast);
  const isAlike = cited.every((id) => figuresOf(corrected.get(id)?.page) === figuresOf(forecast.get(id)?.page));
  let written = numbersOf(copy, isAlike ? corrected : forecast);

  const corrections: PageNumbers[] = [];
  for (let count = 0; count < MOST_PRINTS; count++) {
    const printed = await printOn(count === 0 ? ready : await openPress(job), job, set, written);
    const positions = reconciled(printed.found);
    const found = numbersOf(copy, positions);
    if (found.headsCss === written.headsCss && [...positions].every(([id, { page }]) => written.pages[id] === page)) {
      memory.outcome = { forecast: foretold, found: [...positions] };
      return { pdf: printed.pdf, positions };
    }
    written = { ...found, rooms: roomsFor(found, corrections) };
    corrections.push(found);
  }
  throw new Fault("page-numbers", `the booklet's page numbers were still moving after ${MOST_PRINTS} prints`, {
    hint: "Try another paper size, or shorten the longest headings.",
  });
}
