import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Fault } from "../../diagnostics/report.ts";
import { listed, quoted } from "../../diagnostics/words.ts";
import { shownPath } from "./files.ts";

export function refuseTaken(folder: string, names: readonly string[]): void {
  const taken = names.filter((name) => lstatSync(join(folder, name), { throwIfNoEntry: false }));
  if (taken.length === 0) return;
  throw new Fault(
    "file-exists",
    `${quoted(shownPath(folder))} already has ${listed(taken)}, and nothing is ever overwritten`,
    {
      hint: "Name another folder, or move what is there.",
    },
  );
}

/** Writes files that must all be new. If one cannot be written, none is left. Gives their paths. */
export function writeNewFiles(folder: string, files: ReadonlyMap<string, string | Uint8Array>): string[] {
  refuseTaken(folder, [...files.keys()]);
  const written: string[] = [];
  for (const [name, content] of files) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    try {
      writeFileSync(path, content, { flag: "wx" });
    } catch (error) {
      for (const earlier of written) rmSync(earlier);
      throw error;
    }
    written.push(path);
  }
  return written;
}

/** Turns the system's refusal to write into a message. */
export function writing<T>(folder: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    throw new Fault("unwritable", `${quoted(shownPath(folder))} cannot be written to (${code})`, {
      hint: "Name a folder that you may write in.",
    });
  }
}
