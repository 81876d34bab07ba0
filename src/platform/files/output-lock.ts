import { lstatSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { removeWithRetry } from "./held-files.ts";

/** Files wait in here until all are whole. While it exists, other builds keep out of the folder. */
const STAGING = ".rulefold-writing";
/** No build writes for this long, so the folder was left by one that was killed. */
const ABANDONED_AFTER = 60_000;
/** How long a run waits for its turn. One that was abandoned has been cleared by then. */
export const LONGEST_WAIT = ABANDONED_AFTER + 10_000;

const OWNER = `owner-${encodeURIComponent(hostname())}-`;

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

function isAbandoned(staging: string): boolean {
  try {
    const stats = lstatSync(staging);
    if (!stats.isDirectory() || Math.abs(Date.now() - stats.mtimeMs) > ABANDONED_AFTER) return true;
    const owner = readdirSync(staging).find((name) => name.startsWith(OWNER));
    return owner !== undefined && hasEnded(Number(owner.slice(OWNER.length)));
  } catch {
    // Its owner has just finished.
    return false;
  }
}

/** Makes the staging folder, which the caller removes. Undefined while another build has it. */
export function claimStaging(folder: string): string | undefined {
  // Inside the folder, because a rename cannot cross from one disk to another.
  const staging = join(folder, STAGING);
  if (isAbandoned(staging)) removeWithRetry(staging);
  try {
    mkdirSync(staging);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return undefined;
    throw error;
  }
  try {
    writeFileSync(join(staging, OWNER + process.pid), "");
  } catch (error) {
    removeWithRetry(staging);
    throw error;
  }
  return staging;
}
