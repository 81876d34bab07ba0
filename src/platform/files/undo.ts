// The steps of writing to the disk, each of which can be taken back.
import { randomBytes } from "node:crypto";
import { chmodSync, closeSync, mkdirSync, openSync, rmdirSync, type Stats, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { removeWithRetry, renameWithRetry } from "./held-files.ts";
import type { Contents } from "./stamp.ts";
import { refusal } from "./write-fault.ts";

/** The ways to take back what has been done so far, in the order that it was done. */
export type Undo = (() => void)[];

/** If `work` throws, its steps are taken back, the latest first. */
export function allOrNone<T>(work: (undo: Undo) => T): T {
  const undo: Undo = [];
  try {
    return work(undo);
  } catch (error) {
    try {
      for (const step of undo.reverse()) step();
    } catch {
      // Going on would delete the folder that may now hold the only copy of an earlier file.
    }
    throw error;
  }
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

/** Makes a folder and any that it lies in. */
export function makeFolder(folder: string, undo: Undo): void {
  const path = resolve(folder);
  if (isFolder(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path), undo);
  try {
    mkdirSync(path);
  } catch (error) {
    // Another run may have made it meanwhile.
    if (isFolder(path)) return;
    throw error;
  }
  undo.push(() => {
    try {
      rmdirSync(path);
    } catch {
      // Another run has begun to use it.
    }
  });
}

/** Fails if the name is taken. */
export function createFile(path: string, contents: Contents, undo: Undo, mode?: number): void {
  const file = openSync(path, "wx", mode);
  undo.push(() => removeWithRetry(path));
  try {
    writeFileSync(file, contents);
  } finally {
    closeSync(file);
  }
}

/** Writes what is to become `path` beside it, under a hidden name, which it gives. */
export function createTemporary(path: string, contents: Contents, undo: Undo, mode?: number): string {
  const temporary = join(dirname(path), `.${basename(path)}.${randomBytes(6).toString("hex")}`);
  makeFolder(dirname(path), undo);
  createFile(temporary, contents, undo, mode);
  return temporary;
}

export function isReadOnly({ mode }: Stats): boolean {
  return (mode & 0o200) === 0;
}

/** The file is then the old one or the new, whole, and has the permissions that it had. */
export function writeWhole(path: string, contents: Contents): void {
  const earlier = statSync(path, { throwIfNoEntry: false });
  if (earlier && isReadOnly(earlier)) throw refusal("READ_ONLY");
  allOrNone((undo) => {
    const temporary = createTemporary(path, contents, undo);
    // A memory stick may refuse to set permissions, but there all files have the same.
    if (earlier && statSync(temporary).mode !== earlier.mode) chmodSync(temporary, earlier.mode);
    renameWithRetry(temporary, path);
  });
}
