// What becomes of a file that stands where a new one goes, or that an earlier build left.
import { copyFileSync, linkSync, lstatSync, readFileSync, type Stats } from "node:fs";
import { extname } from "node:path";
import { removeWithRetry, renameWithRetry } from "./held-files.ts";
import { isReplaceable, stampOf } from "./stamp.ts";
import { isReadOnly, type Undo } from "./undo.ts";
import { refusal } from "./write-fault.ts";

const statsOf = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });

/** Undefined for a link, which Rulefold never makes, and for a file that cannot be read. */
function bytesOf(path: string, stats: Stats): Buffer | undefined {
  try {
    return stats.isFile() ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** A path as disks that take no notice of letter case, or of how an accent is stored, compare it. */
export function folded(path: string): string {
  return path.normalize("NFC").toLowerCase();
}

function freeName(path: string, isWanted: (path: string) => boolean): string {
  const ending = extname(path);
  for (let number = 1; ; number++) {
    const free = `${path.slice(0, path.length - ending.length)}-old${number > 1 ? `-${number}` : ""}${ending}`;
    if (!statsOf(free) && !isWanted(free)) return free;
  }
}

export interface Staged {
  readonly path: string;
  readonly bytes: Buffer;
  /** Where the new file waits. */
  readonly fresh: string;
  /** Where Rulefold's own earlier file may wait, until every new one is in place. */
  readonly spare: string;
}

/**
 * Puts a new file in its place. If the one that was there is not Rulefold's to replace, it is moved to a name that is
 * free and that `isWanted` does not claim, which is given.
 */
export function putInPlace(
  { path, bytes, fresh, spare }: Staged,
  isWanted: (path: string) => boolean,
  undo: Undo,
): string | undefined {
  const stats = statsOf(path);
  if (stats?.isDirectory()) throw refusal("EISDIR");
  if (stats && !stats.isFile() && !stats.isSymbolicLink()) throw refusal("NOT_A_FILE");
  if (stats && isReadOnly(stats)) throw refusal("READ_ONLY");
  const earlier = stats && bytesOf(path, stats);
  if (earlier && isReplaceable(path, earlier, bytes)) {
    // There is no moment when a viewer finds neither file.
    try {
      linkSync(path, spare);
    } catch {
      // Memory sticks and some network drives have no hard links.
      copyFileSync(path, spare);
    }
    renameWithRetry(fresh, path);
    undo.push(() => renameWithRetry(spare, path));
    return undefined;
  }
  const newPath = stats && freeName(path, isWanted);
  if (newPath) {
    renameWithRetry(path, newPath);
    undo.push(() => renameWithRetry(newPath, path));
  }
  renameWithRetry(fresh, path);
  undo.push(() => removeWithRetry(path));
  return newPath;
}

/** Why a document that its source no longer has was not removed. */
export type WhyLeft = "changed" | "unknown" | "read-only" | "in use";

/** Moves an earlier build's document to `spare`, if it is unchanged. Undefined if there is no such document. */
export function removeOutdated(path: string, spare: string, undo: Undo): "removed" | WhyLeft | undefined {
  const stats = statsOf(path);
  if (!stats || stats.isDirectory()) return undefined;
  const bytes = bytesOf(path, stats);
  const stamp = bytes && stampOf(path, bytes);
  if (!stamp) return "unknown";
  if (stamp.origin !== "build") return undefined;
  if (!stamp.isUnchanged) return "changed";
  if (isReadOnly(stats)) return "read-only";
  try {
    renameWithRetry(path, spare);
  } catch {
    return "in use";
  }
  undo.push(() => renameWithRetry(spare, path));
  return "removed";
}
