import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, relative, resolve } from "node:path";
import type { Place, SourceFile } from "../diagnostics/place.ts";
import { Fault, type Report } from "../diagnostics/report.ts";
import { didYouMean, quoted } from "../diagnostics/words.ts";
import type { Written } from "../ruleset/rule.ts";
import type { Open } from "../source/data-tables.ts";
import { decodeText } from "../source/decode.ts";

import { confinedPath, rootOf } from "./confine.ts";

export const LARGEST_FILE = 10 * 1024 * 1024;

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
  return basename(path, extname(path));
}

/** As short as a path can be shown while it still finds the file. */
export function shownPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.startsWith("..") || isAbsolute(near) ? resolve(path) : near || ".";
}

/** `askedAt` is where another file names this one. */
export function readSourceFile(path: string, askedAt?: Place, root?: string): SourceFile {
  const shown = shownPath(path);
  const refuse = (code: string, why: string, hint: string): Fault =>
    new Fault(code, `${quoted(shown)} ${why}`, { place: askedAt, hint });
  const kind = kindOfPath(path);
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
  if (!bytes) throw refuse("limit", `is larger than ${LARGEST_FILE / 1024 / 1024} MB`, "Split it into several files.");
  const text = decodeText(bytes);
  if (text === undefined)
    throw refuse("not-text", "is not a text file", "Save or export it as plain text or Markdown.");
  return { path: shown, text, root };
}

/** Opens the files that other files name. */
export function opener(report: Report): Open {
  return ({ text, place }: Written) =>
    report.attempt(() => readSourceFile(confinedPath(text, place), place, rootOf(place.file)));
}

/** The Markdown files in a folder and those below it, in reading order. */
export function markdownIn(folder: string, depth = 0): string[] {
  const DEEPEST = 12;
  const names =
    depth > DEEPEST ? [] : namesIn(folder).filter((name) => !name.startsWith(".") && name !== "node_modules");
  return names.flatMap((name) => {
    const path = join(folder, name);
    return kindOfPath(path) === "folder" ? markdownIn(path, depth + 1) : isMarkdown(name) ? [path] : [];
  });
}
