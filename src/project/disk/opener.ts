// The limits on a whole source, and the opening of files within them.
import type { Report } from "../../diagnostics/report.ts";
import type { Written } from "../../ruleset/rule.ts";
import type { Open } from "../../source/data-tables.ts";
import { confinedPath, rootOf } from "./confine.ts";
import { MB, readSourceFile } from "./files.ts";

export const LARGEST_SOURCE = 20 * MB;
export const MOST_FILES = 10_000;

/** How much of one source has been taken on. */
export interface Tally {
  files: number;
  bytes: number;
}

export function excessOf({ files, bytes }: Tally): string | undefined {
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
