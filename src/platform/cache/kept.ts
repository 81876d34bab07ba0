import { deserialize, serialize } from "node:v8";
import { type Diagnostic, Report } from "../../diagnostics/report.ts";
import { isUnchanged, type Observation, ReadLog } from "../files/read-log.ts";
import { recall, remember } from "./memory.ts";
import { type Packed, type Packing, pack, unpack } from "./pack.ts";
import { isCacheOff, readCached, writeCached } from "./store.ts";
// These hold the questions that a journal may need to put again.
import "../files/confine.ts";
import "../files/observe.ts";
import "../files/search.ts";

/** Which result is wanted. `key` holds all that it depends on besides the program and what it reads from the disk. */
export interface Wanted {
  readonly shelf: string;
  readonly key: readonly string[];
  readonly packing?: Packing;
}

interface Outcome<T> {
  readonly result: T;
  readonly warnings: readonly Diagnostic[];
}

/** An outcome, which is good for as long as the observations hold. */
interface Entry<Contents> {
  readonly observations: readonly Observation[];
  readonly outcome: Contents;
}

const inMemoryAs = ({ shelf, key }: Wanted): string => JSON.stringify([shelf, ...key]);

function goodEntry<T>(wanted: Wanted): Entry<Outcome<T>> | undefined {
  const inMemory = recall<Entry<Outcome<T>>>(inMemoryAs(wanted));
  if (inMemory && isUnchanged(inMemory.observations)) return inMemory;
  const stored = readCached(wanted.shelf, wanted.key);
  const entry: Entry<Packed> | undefined = stored && deserialize(stored);
  if (!entry || !isUnchanged(entry.observations)) return undefined;
  return { ...entry, outcome: unpack(entry.outcome, wanted.packing) as Outcome<T> };
}

function reuse<T>(wanted: Wanted, report: Report): Outcome<T> | undefined {
  const entry = goodEntry<T>(wanted);
  if (!entry) return undefined;
  remember(inMemoryAs(wanted), entry);
  for (const warning of entry.outcome.warnings) report.add(warning);
  return entry.outcome;
}

function keep(wanted: Wanted, result: unknown, report: Report, log: ReadLog): void {
  // An error may have a passing cause, such as a browser that ran out of memory.
  if (report.failed || result === undefined || !log.isRepeatable) return;
  const observations = log.observations;
  const outcome = { result, warnings: report.diagnostics };
  remember(inMemoryAs(wanted), { observations, outcome });
  try {
    writeCached(wanted.shelf, wanted.key, serialize({ observations, outcome: pack(outcome, wanted.packing) }));
  } catch (error) {
    // What cannot be packed is only slower to have again.
    if (process.env.RULEFOLD_DEBUG) throw error;
  }
}

/** What `work` gives and warns of. An earlier run's result is used if all that it read from the disk is unchanged. */
export function keptSync<T>(wanted: Wanted, report: Report, work: (report: Report) => T): T {
  const earlier = reuse<T>(wanted, report);
  if (earlier) return earlier.result;
  const own = new Report();
  const open = isCacheOff() ? undefined : new ReadLog();
  try {
    const result = open ? open.record(() => work(own)) : work(own);
    if (open) keep(wanted, result, own, open);
    return result;
  } finally {
    report.takeFrom(own);
  }
}

/** The same for work that waits, as it must if its code is to be loaded only when it runs. */
export async function kept<T>(wanted: Wanted, report: Report, work: (report: Report) => Promise<T>): Promise<T> {
  const earlier = reuse<T>(wanted, report);
  if (earlier) return earlier.result;
  const own = new Report();
  const open = isCacheOff() ? undefined : new ReadLog();
  try {
    const result = await (open ? open.record(() => work(own)) : work(own));
    if (open) keep(wanted, result, own, open);
    return result;
  } finally {
    report.takeFrom(own);
  }
}

/** The part of a key that says which `<source>` is meant. Its paths are typed and shown from the working folder. */
export function sourceKey(source: string): string[] {
  return [process.cwd(), source];
}
