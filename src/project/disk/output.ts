import { copyFileSync, linkSync, lstatSync, mkdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { Fault } from "../../diagnostics/report.ts";
import { isWithin } from "./confine.ts";
import { kindOfPath } from "./observe.ts";
import { claimStaging } from "./output-lock.ts";

const ELSEWHERE = "choose another folder with --out.";
const IN_USE = `If it is open in a PDF viewer, close it and try again. Otherwise ${ELSEWHERE}`;
const NOT_A_FOLDER = ["a file stands where a folder is needed", `Move that file, or ${ELSEWHERE}`] as const;
const FULL = ["the disk is full", `Make some room, or ${ELSEWHERE}`] as const;

const CAUSES: Record<string, readonly [cause: string, hint: string]> = {
  EACCES: ["you do not have permission", `Change the folder's permissions, or ${ELSEWHERE}`],
  EPERM: ["it is in use or protected", IN_USE],
  EBUSY: ["another program is using it", IN_USE],
  EROFS: ["the disk is read-only", `Make it writable, or ${ELSEWHERE}`],
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: ["the file is larger than this disk or account allows", `Make some room, or ${ELSEWHERE}`],
  ENOENT: ["no folder can be made there", `Check that the drive is connected, or ${ELSEWHERE}`],
  EEXIST: NOT_A_FOLDER,
  ENOTDIR: NOT_A_FOLDER,
  EISDIR: ["a folder has that name", `Move that folder, or ${ELSEWHERE}`],
  ENAMETOOLONG: ["the name is too long", `Shorten it, or ${ELSEWHERE}`],
};

function writeFault(path: string, error: unknown): Fault {
  const { code = "", message } = error as NodeJS.ErrnoException;
  const [cause, hint] = CAUSES[code] ?? [message, `Try again, or ${ELSEWHERE}`];
  return new Fault("cannot-write", `cannot write ${path}: ${cause}`, { hint });
}

/** Puts `fresh` in `target`'s place, with no moment when neither is there, and gives the way to undo that. */
function replace(target: string, fresh: string, backup: string): () => void {
  const previous = lstatSync(target, { throwIfNoEntry: false });
  if (previous?.isDirectory()) throw Object.assign(new Error("a folder has that name"), { code: "EISDIR" });
  if (previous) {
    try {
      linkSync(target, backup);
    } catch {
      // Memory sticks and some network drives have no hard links.
      copyFileSync(target, backup);
    }
  }
  renameSync(fresh, target);
  return previous ? () => renameSync(backup, target) : () => rmSync(target);
}

/** Makes the folder, and gives the ways to remove each level that was new, outermost first. */
function makeFolder(folder: string): (() => void)[] {
  const made: string[] = [];
  for (let path = resolve(folder); path !== dirname(path); path = dirname(path)) {
    if (lstatSync(path, { throwIfNoEntry: false })) break;
    made.unshift(path);
  }
  mkdirSync(folder, { recursive: true });
  return made.map((path) => () => rmdirSync(path));
}

/** False, with nothing written, while another build is writing there. */
function writeAll(folder: string, files: ReadonlyMap<string, Uint8Array | string>): boolean {
  const undo: (() => void)[] = [];
  let inHand = folder;
  try {
    undo.push(...makeFolder(folder));
    const staging = claimStaging(folder);
    if (!staging) return false;
    undo.push(() => rmSync(staging, { recursive: true }));
    const moves = [...files].map(([name, contents], at) => {
      inHand = join(folder, name);
      const fresh = join(staging, `new-${at}`);
      writeFileSync(fresh, contents);
      return { target: inHand, fresh, backup: join(staging, `old-${at}`) };
    });
    for (const { target, fresh, backup } of moves) {
      inHand = target;
      undo.push(replace(target, fresh, backup));
    }
    undo.length = 0;
    rmSync(staging, { recursive: true, maxRetries: 3 });
    return true;
  } catch (error) {
    try {
      for (const step of undo.reverse()) step();
    } catch {
      // Going on would delete the staging folder, which may now hold the only copy of an earlier file.
    }
    throw writeFault(inHand, error);
  }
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

/** Writes every file into `folder`, or none: after a `Fault` the folder is as it was. Other files there are kept. */
export async function writeOutputs(folder: string, files: ReadonlyMap<string, Uint8Array | string>): Promise<void> {
  for (const name of files.keys()) {
    if (name !== basename(name)) throw new Error(`an output is named by a file name alone, not "${name}"`);
  }
  while (!(await uninterrupted(() => writeAll(folder, files)))) await sleep(50);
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
