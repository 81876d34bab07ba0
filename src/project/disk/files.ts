import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, relative, resolve } from "node:path";
import type { Place, SourceFile } from "../../diagnostics/place.ts";
import { Fault, type Report } from "../../diagnostics/report.ts";
import { didYouMean, quoted } from "../../diagnostics/words.ts";
import type { Written } from "../../ruleset/rule.ts";
import type { Open } from "../../source/data-tables.ts";
import { decodeText, withPlainMarkup } from "../../source/decode.ts";

import { confinedPath, isWithin, realPath, rootOf } from "./confine.ts";

const MB = 1024 * 1024;
export const LARGEST_FILE = 10 * MB;
export const LARGEST_SOURCE = 20 * MB;
export const MOST_FILES = 10_000;
export const DEEPEST_FOLDER = 32;
/** Pictures and all. More than this is a whole disk, named by mistake. */
export const MOST_ENTRIES = 200_000;

export function kindOfPath(path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? "folder" : stats.isFile() ? "file" : undefined;
  } catch {
    return undefined;
  }
}

/** A folder's entries with numbers in their natural order, 2 before 10; none if it cannot be read. */
export function namesIn(folder: string): string[] {
  const padded = (name: string): string => name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0"));
  try {
    return readdirSync(folder).sort((a, b) =>
      padded(a) < padded(b) ? -1 : padded(a) > padded(b) ? 1 : a < b ? -1 : 1,
    );
  } catch {
    return [];
  }
}

export function isMarkdown(path: string): boolean {
  return /\.(?:md|markdown|txt)$/i.test(path);
}

/** A file's name without its folder or ending. */
export function stem(path: string): string {
  const name = basename(path, extname(path)).normalize("NFC");
  // A stem names the output's folder, and that of "...md" would be the folder above.
  return /^[. ]*$/.test(name) ? basename(path) : name;
}

/** As short as a path can be shown while it still finds the file. */
export function shownPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.startsWith("..") || isAbsolute(near) ? resolve(path) : near || ".";
}

const NOT_ORDINARY = "is a device or a pipe, not a file";

/** `askedAt` is where another file names this one. */
export function readSourceFile(path: string, askedAt?: Place, root?: string): SourceFile {
  const shown = shownPath(path);
  const refuse = (code: string, why: string, hint: string): Fault =>
    new Fault(code, `${quoted(shown)} ${why}`, { place: askedAt, hint });
  if (!isWithin(root ?? dirname(path), path)) {
    const hint = "Copy the file into that folder, or build it where it really is.";
    throw refuse("outside-folder", "leads outside the folder that is being built, so it is not read", hint);
  }
  const kind = kindOfPath(path);
  if (!kind && existsSync(path)) throw refuse("not-text", NOT_ORDINARY, "Save the text in an ordinary file.");
  if (kind === "folder") throw refuse("missing-file", "is a folder; expected a file", "Name each file in it.");
  if (!kind) {
    const hint = askedAt ? "A path starts from the folder of the file that it is written in." : "Check the path.";
    throw refuse("missing-file", `does not exist${didYouMean(basename(path), namesIn(dirname(path)))}`, hint);
  }
  let bytes: Uint8Array | undefined;
  try {
    if (statSync(path).size <= LARGEST_FILE) bytes = readFileSync(path);
  } catch (error) {
    throw refuse(
      "unreadable-file",
      `cannot be read (${(error as NodeJS.ErrnoException).code})`,
      "Check that you may open it, and that no program has it locked.",
    );
  }
  if (!bytes) throw refuse("limit", `is larger than ${LARGEST_FILE / MB} MB`, "Split it into several files.");
  const text = decodeText(bytes);
  if (text === undefined)
    throw refuse("not-text", "is not a text file", "Save or export it as plain text or Markdown.");
  return { path: shown, text: isMarkdown(path) ? withPlainMarkup(text) : text, root };
}

/** How much of one source has been taken on. */
interface Tally {
  files: number;
  bytes: number;
}

function excessOf({ files, bytes }: Tally): string | undefined {
  if (files > MOST_FILES) return `more than ${MOST_FILES} files`;
  return bytes > LARGEST_SOURCE ? `more than ${LARGEST_SOURCE / MB} MB of text` : undefined;
}

/** A source is read with one report from start to end. */
const tallies = new WeakMap<Report, Tally>();

/** Opens the files that other files name. A file counts towards the limits each time that it is named. */
export function opener(report: Report): Open {
  const tally = tallies.get(report) ?? { files: 0, bytes: 0 };
  tallies.set(report, tally);
  return ({ text, place }: Written) => {
    if (excessOf(tally)) return undefined;
    tally.files++;
    const file = report.attempt(() => readSourceFile(confinedPath(text, place), place, rootOf(place.file)));
    tally.bytes += file?.text.length ?? 0;
    const excess = excessOf(tally);
    if (excess) report.error("limit", place, `this campaign has ${excess}`, "Split it into several campaigns.");
    return excess ? undefined : file;
  };
}

/** The Markdown files in a folder and those below it, in reading order. What is passed over goes in the report. */
export function markdownIn(root: string, report?: Report): string[] {
  const found: string[] = [];
  const tally: Tally = { files: 0, bytes: 0 };
  const entered = new Set<string>();
  let entries = 0;
  const tooMuch = (what: string): Fault =>
    new Fault("limit", `the folder ${quoted(shownPath(root))} has ${what}`, {
      hint: "Build the folders inside it one at a time, or list the files that you want in a campaign.yaml.",
    });
  const passOver = (code: string, path: string, why: string, hint: string): void =>
    report?.warn(code, undefined, `${quoted(shownPath(path))} ${why}, so it is left out`, hint);

  const enter = (folder: string, depth: number): void => {
    // A link may lead back to a folder that has been read.
    if (entered.has(realPath(folder))) return;
    entered.add(realPath(folder));
    if (depth > DEEPEST_FOLDER) throw tooMuch(`folders nested more than ${DEEPEST_FOLDER} deep`);
    for (const name of namesIn(folder).filter((name) => !name.startsWith(".") && name !== "node_modules")) {
      if (++entries > MOST_ENTRIES) throw tooMuch(`more than ${MOST_ENTRIES} files and folders`);
      const path = join(folder, name);
      const kind = kindOfPath(path);
      if (kind !== "folder" && !isMarkdown(name)) continue;
      if (kind && lstatSync(path).isSymbolicLink() && !isWithin(root, path))
        passOver("outside-folder", path, "leads outside the folder that is being built", "Copy it into that folder.");
      else if (kind === "folder") enter(path, depth + 1);
      else if (!kind)
        passOver("not-text", path, existsSync(path) ? NOT_ORDINARY : "is a broken link", "Delete or replace it.");
      else {
        tally.files = found.push(path);
        // One that is too large by itself has a message of its own.
        tally.bytes += Math.min(statSync(path).size, LARGEST_FILE);
        const excess = excessOf(tally);
        if (excess) throw tooMuch(excess);
      }
    }
  };
  enter(root, 0);
  return found;
}
