import { deserialize, serialize } from "node:v8";
import { type Diagnostic, Report } from "../../diagnostics/report.ts";
import { isCacheOff, readCached, writeCached } from "./cache.ts";
import { type Journal, type Observation, openJournal, stillHolds } from "./journal.ts";
import { type Packed, type Packing, pack, unpack } from "./pack.ts";
// These hold the questions that a journal may need to put again.
import "./observe.ts";
import "./search.ts";

/** Which result is wanted. `key` holds all that it depends on besides the program, the working folder and the disk. */
export interface Wanted {
  readonly shelf: string;
  readonly key: readonly string[];
  readonly packing?: Packing;
}

interface Entry {
  readonly observations: readonly Observation[];
  readonly outcome: Packed;
}

interface Outcome<T> {
  readonly result: T;
  readonly warnings: readonly Diagnostic[];
}

/** Paths are typed and shown from the working folder. */
const keyOf = ({ key }: Wanted): string[] => [process.cwd(), ...key];

function recall<T>(wanted: Wanted, report: Report): Outcome<T> | undefined {
  const stored = readCached(wanted.shelf, keyOf(wanted));
  const entry: Entry | undefined = stored && deserialize(stored);
  if (!entry || !stillHolds(entry.observations)) return undefined;
  const outcome = unpack(entry.outcome, wanted.packing) as Outcome<T>;
  for (const warning of outcome.warnings) report.add(warning);
  return outcome;
}

function keep(wanted: Wanted, result: unknown, report: Report, { observations, isRepeatable }: Journal): void {
  // An error may have a passing cause, such as a browser that ran out of memory.
  if (report.failed || result === undefined || !isRepeatable) return;
  let outcome: Packed;
  try {
    outcome = pack({ result, warnings: report.diagnostics }, wanted.packing);
  } catch (error) {
    if (process.env.RULEFOLD_DEBUG) throw error;
    return;
  }
  const entry: Entry = { observations: [...observations.values()], outcome };
  writeCached(wanted.shelf, keyOf(wanted), serialize(entry));
}

/** What `work` gives and warns of. An earlier run's result is used if all that it read from the disk is unchanged. */
export function keptSync<T>(wanted: Wanted, report: Report, work: (report: Report) => T): T {
  const recalled = recall<T>(wanted, report);
  if (recalled) return recalled.result;
  const own = new Report();
  const open = isCacheOff() ? undefined : openJournal();
  try {
    const result = open ? open.run(() => work(own)) : work(own);
    if (open) keep(wanted, result, own, open.journal);
    return result;
  } finally {
    open?.close();
    report.takeFrom(own);
  }
}

/** The same for work that waits, as it must if its code is to be loaded only when it runs. */
export async function kept<T>(wanted: Wanted, report: Report, work: (report: Report) => Promise<T>): Promise<T> {
  const recalled = recall<T>(wanted, report);
  if (recalled) return recalled.result;
  const own = new Report();
  const open = isCacheOff() ? undefined : openJournal();
  try {
    const result = await (open ? open.run(() => work(own)) : work(own));
    if (open) keep(wanted, result, own, open.journal);
    return result;
  } finally {
    open?.close();
    report.takeFrom(own);
  }
}
