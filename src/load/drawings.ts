import { basename, dirname, resolve } from "node:path";
import type { SourceFile } from "../diagnostics/place.ts";
import { fieldOf } from "../markdown/front-matter.ts";
import type { Passage } from "../markdown/nodes.ts";
import { isWithin, rootOf } from "../platform/files/confine.ts";
import { kindOfPath } from "../platform/files/observe.ts";
import { possiblePicturesIn } from "../platform/files/search.ts";
import { GmFiles } from "./gm-files.ts";

export const DRAWING_NAME = /\.(?:excalidraw(?:\.md)?|canvas)$/i;
/** The best on white paper come first. */
const EXPORTS = [".svg", ".light.svg", ".png", ".light.png", ".dark.svg", ".dark.png"];

export function isDrawing({ file, tree }: Passage): boolean {
  return DRAWING_NAME.test(file.path) || fieldOf(tree, "excalidraw-plugin") !== undefined;
}

/** A canvas, or a drawing that is not a note. Of several with its name, the one beside `from` is meant. */
export function findDrawingFile(name: string, from: SourceFile): string | undefined {
  const keyOf = (path: string): string => path.normalize().toLowerCase().replaceAll("\\", "/");
  const tail = keyOf(`/${name.replace(/^(?:\.{0,2}\/)+/, "")}`);
  const paths = possiblePicturesIn(resolve(rootOf(from))).filter((path) => keyOf(path).endsWith(tail));
  return paths.find((path) => dirname(path) === dirname(resolve(from.path))) ?? paths[0];
}

/** The drawing's name with no ending, as its exported picture should have it. */
export function drawingName(path: string): string {
  return basename(path).replace(DRAWING_NAME, "").replace(/\.md$/i, "");
}

/** The picture that was exported from a drawing and lies beside it, and whether it looks like the GM's. */
export function exportOf(drawing: string, from: SourceFile): { path: string; isGms: boolean } | undefined {
  const root = rootOf(from);
  const [whole, bare] = [drawing.replace(/\.md$/i, ""), resolve(dirname(drawing), drawingName(drawing))];
  const path = [whole, bare]
    .flatMap((start) => EXPORTS.map((ending) => start + ending))
    .find((each) => isWithin(root, each) && kindOfPath(each) === "file");
  if (!path) return undefined;
  const gmFiles = new GmFiles(root);
  // A picture that only shares the drawing's name may be another picture altogether.
  return { path, isGms: gmFiles.isInGmFolder(path) || (!path.startsWith(whole) && gmFiles.isNamedByGm(path)) };
}
