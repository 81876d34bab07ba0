import { join } from "node:path";
import { lineText } from "../../diagnostics/place.ts";
import { Fault, quietly } from "../../diagnostics/report.ts";
import { didYouMean, quoted } from "../../diagnostics/words.ts";
import { GmFiles } from "../../load/gm-files.ts";
import { decoded } from "../../markdown/addresses.ts";
import { confinedPath, rootOf } from "../../platform/files/confine.ts";
import { shownPath } from "../../platform/files/files.ts";
import { kindOfPath } from "../../platform/files/observe.ts";
import { possiblePicturesIn } from "../../platform/files/search.ts";
import type { NamedPicture } from "../shared/html/images.ts";

const pathKey = (path: string): string => path.normalize().toLowerCase().replaceAll("\\", "/");
const pathIn = ({ source }: NamedPicture): string => decoded(source.replace(/[?#].*/s, ""));
export const fileName = (path: string): string => path.replace(/^.*[\\/]/s, "");

interface Folder {
  readonly files: readonly string[];
  readonly gmFiles: GmFiles;
}

/** The files that a picture may be, the likeliest first. `isSure` if its path leads there, from its note or from the top. */
function candidatesFor(picture: NamedPicture, folderOf: () => Folder): { paths: string[]; isSure: boolean } {
  const named = pathIn(picture);
  const beside = named.startsWith("/") ? undefined : confinedPath(named, picture.place);
  if (beside && kindOfPath(beside) === "file") return { paths: [beside], isSure: true };
  const endingIn = (tail: string): string[] =>
    folderOf().files.filter((file) => pathKey(file).endsWith(pathKey(`/${tail}`)));
  const tail = named.replace(/^(?:\.{0,2}[\\/])+/, "");
  const paths = [...new Set([...endingIn(tail), ...endingIn(fileName(named))])];
  const fromTop = tail !== fileName(named) && pathKey(join(rootOf(picture.place.file), tail));
  return { paths: paths.map((path) => confinedPath(path, picture.place)), isSure: pathKey(paths[0] ?? "") === fromTop };
}

/**
 * Finds a picture beside the file that names it, or else anywhere in the source: sites start from their top, and Obsidian
 * gives only a name. For the players' text, a guess never finds one of the GM's.
 */
export function pictureFinder(all: readonly NamedPicture[]): (picture: NamedPicture) => string {
  const folders = new Map<string, Folder>();
  const folderOf = ({ place }: NamedPicture): Folder => {
    const root = rootOf(place.file);
    const folder = folders.get(root) ?? { files: possiblePicturesIn(root), gmFiles: new GmFiles(root) };
    folders.set(root, folder);
    return folder;
  };
  const candidates = (picture: NamedPicture): ReturnType<typeof candidatesFor> =>
    candidatesFor(picture, () => folderOf(picture));
  const namesakes = (picture: NamedPicture): NamedPicture[] =>
    all.filter((other) => pathKey(fileName(pathIn(other))) === pathKey(fileName(pathIn(picture))));

  function isGms(path: string, picture: NamedPicture, isOnlyOne: boolean): boolean {
    const { gmFiles } = folderOf(picture);
    const uses = namesakes(picture).flatMap((other) => {
      const found = quietly(() => candidates(other));
      return found?.paths[0] === path ? { isPublic: other.isPublic, isSure: found.isSure } : [];
    });
    if (uses.some(({ isPublic, isSure }) => isPublic && isSure)) return false;
    if (gmFiles.isInGmFolder(path)) return true;
    // In a vault, a name that only one file has is how a picture is named.
    if (isOnlyOne && lineText(picture.place).includes(`[[${fileName(pathIn(picture))}`)) return false;
    const isElsewhere = !isOnlyOne && namesakes(picture).some(({ isPublic }) => !isPublic);
    return uses.some(({ isPublic }) => !isPublic) || (!isElsewhere && gmFiles.isNamedByGm(path));
  }

  return (picture) => {
    const { paths, isSure } = candidates(picture);
    const found =
      isSure || !picture.isPublic ? paths[0] : paths.find((path) => !isGms(path, picture, paths.length === 1));
    if (found) return found;
    const named = pathIn(picture);
    if (paths[0])
      throw new Fault(
        "missing-image",
        `there is no picture ${quoted(named)}, and ${quoted(shownPath(paths[0]))} looks like the GM's, so it is not printed here`,
        {
          hint: "If the players may see it, give its path from this file. Until then its description is printed in its place.",
        },
      );
    const pictures = folderOf(picture).files.filter((file) => /\.(?:png|jpe?g|gif|webp|svg)$/i.test(file));
    throw new Fault(
      "missing-image",
      `there is no picture ${quoted(named)}${didYouMean(fileName(named), pictures.map(fileName))}`,
      {
        hint: "Put the file in the folder that is being built. Until then its description is printed in its place.",
      },
    );
  };
}
