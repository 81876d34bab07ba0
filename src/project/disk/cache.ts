import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { downloadFolder, thisMachine } from "../../browser/find.ts";

/** Each edit of a campaign leaves an entry behind, so a shelf keeps only those used most lately. */
const MOST_ENTRIES = 64;
const DIGEST_LENGTH = 32;

function digest(contents: Uint8Array | string): Buffer {
  return createHash("sha256").update(contents).digest();
}

function readEntry(path: string): Uint8Array | undefined {
  try {
    const stored = readFileSync(path);
    const contents = stored.subarray(DIGEST_LENGTH);
    if (!digest(contents).equals(stored.subarray(0, DIGEST_LENGTH))) return undefined;
    return contents;
  } catch {
    return undefined;
  }
}

/** A cache that cannot be written costs only time. */
function ifPossible(work: () => void): void {
  try {
    work();
  } catch {}
}

function writeEntry(path: string, contents: Uint8Array): void {
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true });
  // Another build may be reading, so the entry appears whole or not at all.
  const draft = `${path}.${randomUUID()}`;
  writeFileSync(draft, Buffer.concat([digest(contents), contents]));
  renameSync(draft, path);
  const entries = readdirSync(folder).map((name) => ({ name, used: statSync(join(folder, name)).mtimeMs }));
  for (const { name } of entries.sort((a, b) => b.used - a.used).slice(MOST_ENTRIES)) rmSync(join(folder, name));
}

/** What `make` gives, kept in the user's cache. `key` holds everything that affects it. A damaged entry is made again. */
export async function cached(
  shelf: string,
  key: readonly string[],
  make: () => Promise<Uint8Array>,
): Promise<Uint8Array> {
  const name = digest(Buffer.concat(key.map(digest))).toString("hex");
  const path = join(dirname(downloadFolder(thisMachine())), shelf, name);
  const kept = readEntry(path);
  if (kept) {
    ifPossible(() => utimesSync(path, new Date(), new Date()));
    return kept;
  }
  const made = await make();
  ifPossible(() => writeEntry(path, made));
  return made;
}
