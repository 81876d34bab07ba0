// Whatever shapes a check or a document is read through here, so that the cache can tell when it has changed.
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { observed } from "./read-log.ts";

export const readBytes = observed("bytes", (path): Buffer => readFileSync(path));
export const sizeOf = observed("size", (path): number => statSync(path).size);
export const exists = observed("exists", existsSync);
export const isLink = observed("link", (path): boolean => lstatSync(path).isSymbolicLink());
export const listFolder = observed("names", (folder): string[] => readdirSync(folder));

/** A link to a folder does not count as one. */
export const entriesOf = observed("entries", (folder): { name: string; isFolder: boolean }[] =>
  readdirSync(folder, { withFileTypes: true }).map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() })),
);

export const kindOfPath = observed("kind", (path): "file" | "folder" | undefined => {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? "folder" : stats.isFile() ? "file" : undefined;
  } catch {
    return undefined;
  }
});

/** A path with its links followed, as far as it exists. */
export const realPath: (path: string) => string = observed("real", (path) => {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
});
