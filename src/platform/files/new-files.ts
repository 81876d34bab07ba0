import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { Fault } from "../../diagnostics/report.ts";
import { listed, quoted } from "../../diagnostics/words.ts";
import { shownPath } from "./files.ts";
import type { Contents } from "./stamp.ts";
import { createFile, makeFolder, type Undo } from "./undo.ts";
import { writeFault } from "./write-fault.ts";

/** Turns the system's refusal to write into a message. */
export function writing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code ? writeFault(shownPath(path), error) : error;
  }
}

export function refuseTaken(folder: string, names: readonly string[]): void {
  const taken = writing(folder, () => names.filter((name) => lstatSync(join(folder, name), { throwIfNoEntry: false })));
  if (taken.length === 0) return;
  throw new Fault(
    "file-exists",
    `${quoted(shownPath(folder))} already has ${listed(taken)}, and nothing is ever overwritten`,
    {
      hint: "Name another folder, or move what is there.",
    },
  );
}

/** Writes files that must all be new, and gives their paths. */
export function writeNewFiles(folder: string, files: ReadonlyMap<string, Contents>, undo: Undo): string[] {
  refuseTaken(folder, [...files.keys()]);
  return [...files].map(([name, contents]) => {
    const path = join(folder, name);
    writing(path, () => {
      makeFolder(dirname(path), undo);
      createFile(path, contents, undo);
    });
    return path;
  });
}
