import type { Report } from "../diagnostics/report.ts";
import type { Written } from "../engine/ruleset/written.ts";
import { confinedPath, rootOf } from "../platform/files/confine.ts";
import { excessOf, type Tally } from "../platform/files/source-limits.ts";
import type { Open } from "../rule-files/data-tables.ts";
import { readNoteFile } from "./word/read.ts";

/** A source is read with one report from start to end. */
const tallies = new WeakMap<Report, Tally>();

/** Opens the files that other files name. A file counts towards the limits each time that it is named. */
export function opener(report: Report): Open {
  const tally = tallies.get(report) ?? { files: 0, bytes: 0 };
  tallies.set(report, tally);
  return ({ text, place }: Written) => {
    if (excessOf(tally)) return undefined;
    tally.files++;
    const file = report.attempt(() => readNoteFile(confinedPath(text, place), place, rootOf(place.file)));
    tally.bytes += file?.text.length ?? 0;
    const excess = excessOf(tally);
    if (excess) report.error("limit", place, `this campaign has ${excess}`, "Split it into several campaigns.");
    return excess ? undefined : file;
  };
}
