import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Browser } from "puppeteer-core";
import type { Proof } from "../../../platform/chromium/print.ts";
import type { Position } from "../running-heads.ts";
import type { Copy } from "./copy.ts";
import { type Fitted, fitPart } from "./fit.ts";
import type { Frame } from "./frame.ts";
import { hashOf } from "./hash.ts";
import type { Memory } from "./memory.ts";
import { figuresOf, lengthOf, type Part, runsOf, USUAL_FIGURES } from "./parts.ts";
import { takeStone, withFrame } from "./stone.ts";

/** One booklet on its way through the browser. */
export interface Job {
  readonly browser: Browser;
  readonly copy: Copy;
  readonly frame: Frame;
  /** A hash of all that bears on every part: the frame, the paper and the browser. */
  readonly setting: string;
  readonly memory: Memory;
  readonly signal?: AbortSignal;
  /** Hears of each part as soon as it is set. It may yet be set again. */
  readonly onSet?: (set: SetPart) => void;
}

export interface SetPart {
  readonly part: Part;
  /** How many pixels down its first page it starts. */
  readonly below: number;
  readonly key: string;
  readonly fitted: Fitted;
}

export interface PlacedPart extends SetPart {
  readonly firstPage: number;
  readonly lastPage: number;
}

const MOST_STONES = 4;
/** Whatever is still wrong after these is mended by printing again. */
const MOST_FITTINGS = 3;
/** In characters of HTML: about as much as is fitted in twice the time that another stone takes to load. */
const WORTH_A_STONE = 120_000;

function keyOf({ setting }: Job, { html, ...rest }: Part, below: number): string {
  return hashOf(setting, JSON.stringify([rest, below]), ...html);
}

/** Fits parts in order, each from where the last one ended, unless it is remembered. */
export async function setParts(job: Job, proof: Proof, parts: readonly Part[], start = 0): Promise<SetPart[]> {
  const set: SetPart[] = [];
  let end = start;
  for (const part of parts) {
    job.signal?.throwIfAborted();
    const below = part.opensPage ? 0 : end;
    const key = keyOf(job, part, below);
    const fitted = job.memory.fitted.get(key) ?? (await fitPart(proof, job.copy, part, below));
    job.memory.fitted.set(key, fitted);
    job.memory.used.add(key);
    const done = { part, below, key, fitted };
    set.push(done);
    job.onSet?.(done);
    end = fitted.end?.pixels ?? below;
  }
  return set;
}

function isRemembered(job: Job, run: readonly Part[]): boolean {
  let end = 0;
  return run.every((part) => {
    const fitted = job.memory.fitted.get(keyOf(job, part, end));
    end = fitted?.end?.pixels ?? end;
    return fitted !== undefined;
  });
}

const lengthOfRun = (run: readonly Part[]): number => run.reduce((sum, part) => sum + lengthOf(part), 0);

/** Fits every part. With much to do, it shares the runs among a stone for each core. */
async function setAll(job: Job, proof: Proof, parts: readonly Part[]): Promise<SetPart[]> {
  const runs = runsOf(parts);
  // The longest go first, so that the stones finish together.
  const unknown = runs.filter((run) => !isRemembered(job, run)).sort((a, b) => lengthOfRun(b) - lengthOfRun(a));
  const worth = Math.floor(lengthOfRun(unknown.flat()) / WORTH_A_STONE);
  const stones = Math.min(availableParallelism(), MOST_STONES, unknown.length, worth);
  const set: SetPart[][] = [];
  const workOn = async (own: Proof, some: Iterable<Part[]>): Promise<void> => {
    for (const run of some) set[runs.indexOf(run)] = await setParts(job, own, run);
  };
  const waiting = unknown.values();
  const help = async (): Promise<void> => {
    const stone = await withFrame(job.browser, await takeStone(job.browser), job.copy, job.frame);
    await workOn(stone.proof, waiting).finally(stone.proof.close);
  };
  const known = runs.filter((run) => !unknown.includes(run));
  const ends = await Promise.allSettled([
    workOn(proof, waiting),
    ...Array.from({ length: stones - 1 }, help),
    // These need no stone, and must not hold up the first call to one.
    nextTurn().then(() => workOn(proof, known)),
  ]);
  for (const end of ends) if (end.status === "rejected") throw end.reason;
  return set.flat();
}

/** Puts parts on pages, the first of them on `start`. */
export function placeParts(set: readonly SetPart[], start = 1): PlacedPart[] {
  let lastPage = start;
  return set.map((each, at) => {
    const firstPage = at > 0 && each.part.opensPage ? lastPage + 1 : lastPage;
    lastPage = firstPage + (each.fitted.end?.page ?? 0);
    return { ...each, firstPage, lastPage };
  });
}

/** Where each of the linked ids should be printed. */
export function forecastOf(placed: readonly PlacedPart[], linked: readonly string[]): Map<string, Position> {
  const wanted = new Set(linked);
  return new Map(
    placed.flatMap(({ firstPage, fitted }) =>
      fitted.places.flatMap(([id, page, down]) =>
        wanted.has(id) ? [[id, { page: firstPage + page, down }] as const] : [],
      ),
    ),
  );
}

/** The part, expecting its touchy page numbers to be as long as they are foretold. The same part if it already does. */
function withFigures({ part, fitted }: SetPart, forecast: ReadonlyMap<string, Position>): Part {
  const lengths = fitted.touchy.map((id) => [id, figuresOf(forecast.get(id)?.page)] as const);
  const wrong = lengths.filter(([id, length]) => length !== (part.figures[id] ?? USUAL_FIGURES));
  return wrong.length === 0 ? part : { ...part, figures: { ...part.figures, ...Object.fromEntries(wrong) } };
}

/** Puts the whole book on pages. A part whose lines would be moved by the page numbers in it is fitted again. */
export async function makeUp(
  job: Job,
  proof: Proof,
  parts: readonly Part[],
  linked: readonly string[],
): Promise<PlacedPart[]> {
  let placed = placeParts(await setAll(job, proof, parts));
  for (let count = 1; count < MOST_FITTINGS; count++) {
    const forecast = forecastOf(placed, linked);
    const corrected = placed.map((each) => withFigures(each, forecast));
    if (corrected.every((part, at) => part === placed[at]?.part)) break;
    placed = placeParts(await setAll(job, proof, corrected));
  }
  return placed;
}
