import { realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { Fault, type Report } from "../../diagnostics/report.ts";
import { isWithin } from "./confine.ts";
import { folded, putInPlace, removeOutdated, type WhyLeft } from "./in-the-way.ts";
import { kindOfPath } from "./observe.ts";
import type { Lock } from "./output-lock.ts";
import type { Contents } from "./stamp.ts";
import { allOrNone, makeFolder } from "./undo.ts";
import { writeFault } from "./write-fault.ts";

const PAUSE_MS = 50;
/** How long a run waits for its turn. */
const LONGEST_WAIT_MS = 70_000;

interface Outcome {
  /** The files that were in the way, each with the path that it has now. */
  readonly movedAside: (readonly [path: string, newPath: string])[];
  readonly outdated: (readonly [path: string, fate: "removed" | WhyLeft])[];
}

/** Undefined, with nothing written, while another run is writing in one of the folders and this one `mayWait`. */
function writeAll(
  files: ReadonlyMap<string, Contents>,
  outdated: readonly string[],
  lockFolder: (folder: string) => Lock,
  mayWait: boolean,
): Outcome | undefined {
  /** By each folder's real path, since one folder may go by two names. */
  const locks = new Map<string, Lock>();
  const outcome: Outcome = { movedAside: [], outdated: [] };
  let current = "";
  try {
    allOrNone((undo) => {
      const stagingFor = (path: string): string => {
        current = path;
        makeFolder(dirname(path), undo);
        const folder = realpathSync(dirname(path));
        let lock = locks.get(folder);
        if (!lock) {
          lock = lockFolder(folder);
          undo.push(lock.release);
          locks.set(folder, lock);
        }
        return lock.staging;
      };
      const staged = [...files].map(([path, contents], at) => {
        const staging = stagingFor(path);
        const [bytes, fresh] = [Buffer.from(contents), join(staging, `new-${at}`)];
        writeFileSync(fresh, bytes);
        return { path, bytes, fresh, spare: join(staging, `old-${at}`) };
      });
      const names = new Set(staged.map(({ path }) => folded(basename(path))));
      for (const file of staged) {
        current = file.path;
        const newPath = putInPlace(file, (path) => names.has(folded(basename(path))), undo);
        if (newPath) outcome.movedAside.push([file.path, newPath]);
      }
      for (const [at, path] of outdated.entries()) {
        const fate = removeOutdated(path, join(stagingFor(path), `outdated-${at}`), undo);
        if (fate) outcome.outdated.push([path, fate]);
      }
    });
  } catch (error) {
    if (mayWait && (error as NodeJS.ErrnoException).code === "ELOCKED") return undefined;
    throw writeFault(current, error, "choose another place with --out");
  }
  for (const { release } of locks.values()) {
    try {
      release();
    } catch {
      // Every file is written, and the next run clears what is left.
    }
  }
  return outcome;
}

/** Runs `work` to its end even under Ctrl-C, which then takes effect as usual. */
async function uninterrupted<T>(work: () => T): Promise<T> {
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  function passOn(signal: NodeJS.Signals): void {
    process.off(signal, passOn);
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  }
  for (const signal of signals) process.prependListener(signal, passOn);
  try {
    return work();
  } finally {
    // A held signal is delivered when the event loop next polls, which is certain only after two turns.
    await nextTurn();
    await nextTurn();
    for (const signal of signals) process.off(signal, passOn);
  }
}

const WHY_LEFT: Readonly<Record<WhyLeft, string>> = {
  changed: "it has been changed since Rulefold wrote it",
  unknown: "it has been changed, or this version of Rulefold did not write it",
  "read-only": "it is read-only",
  "in use": "it is in use or protected",
};

function warnOf({ movedAside, outdated }: Outcome, report: Report): void {
  for (const [path, newPath] of movedAside) {
    const message = `the earlier ${path} is kept as ${newPath}, since ${WHY_LEFT.unknown}`;
    report.warn("file-kept", undefined, message, `Delete ${basename(newPath)} if you do not need it.`);
  }
  for (const [path, fate] of outdated) {
    if (fate === "removed") continue;
    const message = `${path} is out of date: this source has no such document now. It stays, since ${WHY_LEFT[fate]}`;
    report.warn("out-of-date", undefined, message, `Move or delete ${basename(path)} before you hand out the folder.`);
  }
}

/**
 * Writes every file, by its path, or none: after a `Fault` every folder is as it was. A file in the way is kept beside
 * the new one, with a warning, unless it is Rulefold's own and unchanged. Each of `outdated` is removed if it is a
 * build's and unchanged. Gives the paths of those that were.
 */
export async function writeOutputs(
  files: ReadonlyMap<string, Contents>,
  report: Report,
  outdated: readonly string[] = [],
): Promise<string[]> {
  // Once it is loaded, the library listens for Ctrl-C, which then cannot break into a long calculation.
  const { lockFolder } = await import("./output-lock.ts");
  const deadline = performance.now() + LONGEST_WAIT_MS;
  for (;;) {
    const outcome = await uninterrupted(() => writeAll(files, outdated, lockFolder, performance.now() < deadline));
    if (outcome) {
      warnOf(outcome, report);
      return outcome.outdated.flatMap(([path, fate]) => (fate === "removed" ? path : []));
    }
    await sleep(PAUSE_MS);
  }
}

/** `output/<name>`. When it lies in the source's own folder it came with the source, and may be a link to anywhere. */
export function defaultFolder(source: string, name: string): string {
  const folder = join("output", name);
  const root = kindOfPath(source) === "file" ? dirname(source) : source;
  if (!isWithin(root, ".") || isWithin(root, folder)) return folder;
  throw new Fault(
    "outside-folder",
    `${folder} leads outside the folder that is being built, so nothing is written there`,
    {
      hint: `To write there all the same, add --out "${folder}".`,
    },
  );
}
