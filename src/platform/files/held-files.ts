// On Windows a virus scanner or an indexer holds each new file for a moment, and it cannot be moved or removed till then.
import { lstatSync, readdirSync, renameSync, rmdirSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const HELD = ["EPERM", "EACCES", "EBUSY"];
/** About five seconds in all. */
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 1280, 2560];

function retrying(work: () => void): void {
  for (const pause of PAUSES_MS) {
    try {
      work();
      return;
    } catch (error) {
      if (!HELD.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  work();
}

/** Renames a file or a folder, trying for a few seconds while another program holds it. */
export function renameWithRetry(from: string, to: string): void {
  retrying(() => renameSync(from, to));
}

/**
 * Removes a file, a link or a whole folder, if it is there, with the same patience. It stands in for `rmSync`, which in
 * Node 24.12 and 24.13 on Windows does nothing, in silence, under a path that is not ASCII.
 */
export function removeWithRetry(path: string): void {
  try {
    const isFolder = lstatSync(path).isDirectory();
    if (isFolder) for (const name of readdirSync(path)) removeWithRetry(join(path, name));
    retrying(() => (isFolder ? rmdirSync(path) : unlinkSync(path)));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
}
