import { lstatSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { Fault } from "../../diagnostics/report.ts";
import { quoted } from "../../diagnostics/words.ts";
import { shownPath } from "../disk/files.ts";
import { kindOfPath } from "../disk/observe.ts";
import { writeOutputs } from "../disk/output.ts";

export function isJsonPath(path: string): boolean {
  return /\.json$/i.test(path);
}

function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return ino === 0n ? undefined : `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Whether two paths lead to one file, through links and whatever the disk makes of letter case. */
export function isSameFile(a: string, b: string): boolean {
  if (resolve(a) === resolve(b)) return true;
  const identities = [a, resolve(a)].map(identityOf).filter(Boolean);
  if ([b, resolve(b)].some((path) => identities.includes(identityOf(path)))) return true;
  const folder = identityOf(dirname(resolve(a)));
  return folder !== undefined && folder === identityOf(dirname(resolve(b))) && basename(a) === basename(b);
}

/** Refuses, before any work is done, an option that should name a file and names a folder. */
export function checkNamesFile(option: string, path: string): void {
  if (path.trim() !== "" && !/[/\\]$/.test(path) && kindOfPath(path) !== "folder") return;
  throw new Fault("cannot-write", `${option} is ${quoted(path)}, which is a folder; expected a file`, {
    hint: "Add the file's name, such as party.pdf.",
  });
}

export function checkSparesInput(input: string, out: string): void {
  checkNamesFile("--out", out);
  if (!isSameFile(input, out)) return;
  throw new Fault("overwrites-input", `--out would overwrite ${quoted(input)}, which is the file being read`, {
    hint: "Give --out a new name. The original is never changed.",
  });
}

/** A name in the working folder that no file has, since an earlier sheet may have been filled in. */
export function unusedName(words: string, ending: string): string {
  const stem = [...words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")].slice(0, 50).join("").replace(/^-|-$/g, "");
  for (let number = 1; ; number++) {
    const name = `${stem || "character"}${number > 1 ? `-${number}` : ""}${ending}`;
    if (!lstatSync(name, { throwIfNoEntry: false })) return name;
  }
}

/** Writes every file or none, though they may be in different folders. */
export async function writeFiles(files: ReadonlyMap<string, Uint8Array | string>): Promise<void> {
  const folders = new Map<string, Map<string, Uint8Array | string>>();
  for (const [path, content] of files) {
    const folder = shownPath(dirname(resolve(path)));
    folders.set(folder, (folders.get(folder) ?? new Map()).set(basename(resolve(path)), content));
  }
  const undo: (() => Promise<void> | void)[] = [];
  try {
    for (const [folder, named] of folders) {
      const earlier = folders.size > 1 ? [...named.keys()].map((name) => restorer(folder, name)) : [];
      await writeOutputs(folder, named);
      undo.push(...earlier);
    }
  } catch (error) {
    for (const step of undo) await step();
    throw error;
  }
}

function restorer(folder: string, name: string): () => Promise<void> | void {
  const path = resolve(folder, name);
  if (kindOfPath(path) !== "file") return () => rmSync(path, { force: true });
  try {
    const content = readFileSync(path);
    return () => writeOutputs(folder, new Map([[name, content]]));
  } catch {
    throw new Fault("cannot-write", `cannot replace ${shownPath(path)}: you do not have permission`, {
      hint: "Choose another name.",
    });
  }
}
