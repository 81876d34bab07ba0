import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { downloadFolder, thisMachine } from "../chromium/find.ts";
import { removeWithRetry, renameWithRetry } from "../files/held-files.ts";
import { packageRoot } from "../files/package-paths.ts";
import { allOrNone, createDraft } from "../files/undo.ts";

/** Each edit of a campaign may leave an entry behind, so a shelf keeps only those used most lately. */
export const MOST_ON_A_SHELF = { entries: 64, bytes: 256 * 1024 * 1024 };
const DIGEST_LENGTH = 32;

/** A hash of the source and the lock file, which the bundler defines. */
declare const BUNDLED_FROM: string | undefined;
/** Unbundled source has no such hash, so what it keeps serves that process alone. */
const SOURCE = typeof BUNDLED_FROM === "string" ? BUNDLED_FROM : randomUUID();
/** Part of every key. Two copies of one version may differ in their content and templates. */
const PROGRAM = [SOURCE, packageRoot, process.version, process.arch].join();

function digest(contents: Uint8Array | string): Buffer {
  return createHash("sha256").update(contents).digest();
}

export function isCacheOff(): boolean {
  return !["", "0"].includes(process.env.RULEFOLD_NO_CACHE ?? "");
}

function pathOf(shelf: string, key: readonly string[]): string {
  const name = digest(Buffer.concat([PROGRAM, ...key].map(digest))).toString("hex");
  return join(dirname(downloadFolder(thisMachine())), shelf, name);
}

/** A cache that cannot be read or written costs only time. */
function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function trim(shelf: string): void {
  const entries = readdirSync(shelf).flatMap((name) => {
    const stats = statSync(join(shelf, name), { throwIfNoEntry: false });
    return stats ? { name, size: stats.size, used: stats.mtimeMs } : [];
  });
  let bytes = 0;
  for (const [at, { name, size }] of entries.sort((a, b) => b.used - a.used).entries()) {
    bytes += size;
    if (at >= MOST_ON_A_SHELF.entries || bytes > MOST_ON_A_SHELF.bytes) removeWithRetry(join(shelf, name));
  }
}

/** What this same program last kept under the key, unless it is gone or damaged. */
export function readCached(shelf: string, key: readonly string[]): Buffer | undefined {
  if (isCacheOff()) return undefined;
  return ifPossible(() => {
    const path = pathOf(shelf, key);
    const stored = readFileSync(path);
    const contents = stored.subarray(DIGEST_LENGTH);
    if (!digest(contents).equals(stored.subarray(0, DIGEST_LENGTH))) return undefined;
    ifPossible(() => utimesSync(path, new Date(), new Date()));
    return contents;
  });
}

/** Keeps `contents` in the user's cache, in place of whatever had the key. It never fails. */
export function writeCached(shelf: string, key: readonly string[], contents: Uint8Array): void {
  if (isCacheOff() || contents.length + DIGEST_LENGTH > MOST_ON_A_SHELF.bytes) return;
  ifPossible(() => {
    const path = pathOf(shelf, key);
    // An entry may hold the GM's secrets, so no other user may read it.
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    // Another run may be reading, so the entry appears whole or not at all.
    const entry = Buffer.concat([digest(contents), contents]);
    allOrNone((undo) => renameWithRetry(createDraft(path, entry, undo, 0o600), path));
    trim(dirname(path));
  });
}

/** What `make` gives, kept in the user's cache. `key` holds everything that affects it but the program itself. */
export async function cached(
  shelf: string,
  key: readonly string[],
  make: () => Promise<Uint8Array>,
): Promise<Uint8Array> {
  const kept = readCached(shelf, key);
  if (kept) return kept;
  const made = await make();
  writeCached(shelf, key, made);
  return made;
}
