import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Place, SourceFile } from "../diagnostics/place.ts";
import { Fault } from "../diagnostics/report.ts";
import { quoted } from "../diagnostics/words.ts";

/** A path with its links followed, as far as it exists. */
function real(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(real(dirname(path)), basename(path));
  }
}

export function isWithin(root: string, path: string): boolean {
  const way = relative(real(resolve(root)), real(resolve(path)));
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The folder of the source that a file belongs to. */
export function rootOf(file: SourceFile): string {
  return file.root ?? dirname(resolve(file.path));
}

/** The path that one file names, which may have been typed on Windows. It may lead anywhere. */
export function pathFrom(file: SourceFile, named: string): string {
  return resolve(dirname(file.path), named.replaceAll("\\", "/"));
}

/** The path of a file named at `place`. A campaign may come from a stranger, so it may name only what is in its folder. */
export function confinedPath(named: string, place: Place): string {
  const path = pathFrom(place.file, named);
  if (isWithin(rootOf(place.file), path)) return path;
  throw new Fault("outside-folder", `${quoted(named)} is outside the folder that is being built, so it is not read`, {
    place,
    hint: "Copy the file into that folder. A link to a file elsewhere counts as elsewhere.",
  });
}
