import { Fault } from "../../../diagnostics/report.ts";
import type { Pdf } from "../../../platform/pdf/finish.ts";
import { withStandIns } from "../../shared/glyphs.ts";
import { type PageNumbers, writePageNumbers } from "../in-page/references.ts";
import { type Position, runningHeadsCss } from "../running-heads.ts";
import type { Copy } from "./copy.ts";
import { hashOf } from "./hash.ts";
import type { Job, SetPart } from "./make-up.ts";
import { figuresOf } from "./parts.ts";
import type { Press } from "./press.ts";

export type Positions = ReadonlyMap<string, Position>;

/** One print is the rule, and a second mends a wrong forecast. More are for a page number that moves its own target. */
const MOST_PRINTS = 5;

export function numbersOf({ manuscript, layout, missing }: Copy, positions: Positions): PageNumbers {
  const pages = Object.fromEntries([...positions].map(([id, { page }]) => [id, page]));
  return { pages, rooms: {}, headsCss: withStandIns(runningHeadsCss(manuscript, layout, positions), missing) };
}

async function printOn(
  { copy, frame, signal }: Job,
  press: Press,
  set: readonly SetPart[],
  numbers: PageNumbers,
): Promise<{ pdf: Pdf; found: Positions }> {
  const proof = await press.take(copy, frame, set);
  signal?.addEventListener("abort", proof.close);
  try {
    signal?.throwIfAborted();
    await proof.run(writePageNumbers, numbers);
    const [bytes, { loadPrint, readDestinations }] = await Promise.all([proof.print(), import("./bind.ts")]);
    const pdf = await loadPrint(bytes);
    return { pdf, found: readDestinations(pdf) };
  } finally {
    signal?.removeEventListener("abort", proof.close);
    void proof.close();
  }
}

/** A number that pushes its own target back a page and then shrinks would never settle, so it keeps the room it has had. */
function roomsFor({ pages }: PageNumbers, earlier: readonly PageNumbers[]): PageNumbers["rooms"] {
  const rooms = Object.keys(pages).map(
    (id) => [id, Math.max(0, ...earlier.map((each) => figuresOf(each.pages[id])))] as const,
  );
  return Object.fromEntries(rooms.filter(([id, room]) => room > figuresOf(pages[id])));
}

/**
 * Writes in the page numbers that the galley foretells, and prints until the print agrees with what it says.
 */
export async function printUntilSettled(
  job: Job,
  set: readonly SetPart[],
  { forecast, cited, press }: { forecast: Positions; cited: readonly string[]; press: Press },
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
    const printed = await printOn(job, press, set, written);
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
