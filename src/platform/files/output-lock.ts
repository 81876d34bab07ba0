import { lstatSync, mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { lockSync } from "proper-lockfile";
import { removeWithRetry } from "./held-files.ts";

/** Each file that passes through the lock renews its date, so one that is this old was left by a run that was killed. */
const STALE_MS = 15_000;

// The library would end the program at this signal. Node ignores it, so that a write that is too large fails with a cause.
process.on("SIGXFSZ", () => {});

export interface Lock {
  /** The lock itself: a folder in which files wait until all are whole. */
  readonly staging: string;
  readonly release: () => void;
}

/** Keeps other runs from writing in a folder. Throws `ELOCKED` while one of them has it. */
export function lockFolder(folder: string): Lock {
  // Inside the folder, because a rename cannot cross from one disk to another.
  const staging = join(folder, ".rulefold-writing");
  const fs = { mkdirSync, utimesSync, statSync: lstatSync, rmdirSync: removeWithRetry };
  // The library's timer finds a lock still held only after a write has failed, and that has been reported already.
  const options = { lockfilePath: staging, stale: STALE_MS, realpath: false, fs, onCompromised: () => {} };
  return { staging, release: lockSync(folder, options) };
}
