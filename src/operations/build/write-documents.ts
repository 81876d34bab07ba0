import { extname, join } from "node:path";
import { Fault, type Report } from "../../diagnostics/report.ts";
import { quoted } from "../../diagnostics/words.ts";
import { kindOfPath } from "../../platform/files/observe.ts";
import { writeOutputs } from "../../platform/files/output.ts";

/** What a build leaves in its folder. */
export interface Documents {
  /** By name. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** The names of the files that this source cannot have, whatever is asked for. */
  readonly lacking: readonly string[];
}

/** Paths. */
export interface Written {
  readonly files: string[];
  readonly removed: string[];
}

/** Refuses, before any work is done, a folder for a build that was surely meant as a file's name. */
export function checkNamesFolder(out: string): void {
  if (!/^\.(?:pdf|html?|json)$/i.test(extname(out)) || kindOfPath(out) === "folder") return;
  throw new Fault("wrong-ending", `--out is ${quoted(out)}, which is a file's name; expected a folder`, {
    hint: "A build names its own files. Give a folder for them, and add --only booklet if you want just that.",
  });
}

export async function writeDocuments(folder: string, { files, lacking }: Documents, report: Report): Promise<Written> {
  const byPath = new Map([...files].map(([name, contents]) => [join(folder, name), contents]));
  const outdated = lacking.map((name) => join(folder, name));
  return { files: [...byPath.keys()], removed: await writeOutputs(byPath, report, outdated) };
}
