import { availableParallelism } from "node:os";
import type { Browser } from "puppeteer-core";
import type { Proof } from "../../../browser/print.ts";
import type { Position } from "../../../documents/booklet/running-heads.ts";
import { type Copy, type Frame, hashOf } from "./copy.ts";
import { type Fitted, fitPart } from "./fit.ts";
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
    set.push({ part, below, key, fitted });
    end = fitted.end?.pixels ?? below;
  }
  return set;
}

/** Fits every part. With much to do, it shares the runs among a stone for each core. */
async function setAll(job: Job, proof: Proof, parts: readonly Part[]): Promise<SetPart[]> {
  const runs = runsOf(parts);
  const unknown = runs.filter(([first]) => first && !job.memory.fitted.has(keyOf(job, first, 0)));
  const work = unknown.flat().reduce((sum, part) => sum + lengthOf(part), 0);
  const stones = Math.min(availableParallelism(), MOST_STONES, unknown.length, Math.floor(work / WORTH_A_STONE));
  const set: SetPart[][] = [];
  const waiting = runs.entries();
  const workOn = async (own: Proof): Promise<void> => {
    for (const [at, run] of waiting) set[at] = await setParts(job, own, run);
  };
  const help = async (): Promise<void> => {
    const stone = await withFrame(job.browser, await takeStone(job.browser), job.copy, job.frame);
    await workOn(stone.proof).finally(stone.proof.close);
  };
  const ends = await Promise.allSettled([workOn(proof), ...Array.from({ length: stones - 1 }, help)]);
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
