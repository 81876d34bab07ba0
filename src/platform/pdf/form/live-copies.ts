import { decodePDFRawStream, type PDFObject, PDFObjectParser, PDFRawStream, PDFRef } from "pdf-lib";
import type { Entry } from "../writer.ts";
import { entriesIn, objectAt, type SavedFile } from "./cross-references.ts";
import { numbersIn } from "./dictionary.ts";

/** The objects in an object stream that the cross-references still look for there. */
function unpacked(
  { context }: SavedFile,
  [{ objectNumber }, stream]: [PDFRef, PDFRawStream],
  entries: ReadonlyMap<number, Entry>,
): [PDFRef, PDFObject][] {
  const data = decodePDFRawStream(stream).decode();
  const [first = 0] = numbersIn(stream.dict, "First");
  const index = new TextDecoder("latin1").decode(data.subarray(0, first));
  return [...index.matchAll(/(\d+)\s+(\d+)/g)].flatMap(([, number, offset]): [PDFRef, PDFObject][] => {
    const [type, holder] = entries.get(Number(number)) ?? [];
    if (type !== 2 || holder !== objectNumber) return [];
    const object = PDFObjectParser.forBytes(data.subarray(first + Number(offset)), context).parseObject();
    return [[PDFRef.of(Number(number)), object]];
  });
}

function liveCopiesIn(file: SavedFile): [PDFRef, PDFObject][] {
  const entries = entriesIn(file);
  const holders = new Set([...entries.values()].flatMap(([type, holder]) => (type === 2 ? holder : [])));
  return [...entries].flatMap(([number, [type, offset]]) => {
    const [ref, object] = (type === 1 && objectAt(file, offset)) || [];
    // Viewers, too, make do with what they can find when an offset is wrong.
    if (!object || ref?.objectNumber !== number) return [];
    return holders.has(number) && object instanceof PDFRawStream
      ? unpacked(file, [ref, object], entries)
      : [[ref, object]];
  });
}

/**
 * Of several copies of an object, pdf-lib keeps the last in the file, and not the one that the cross-references name.
 * A writer that unpacks our object streams, and copies them too, would so have its old values read.
 */
export function heedCrossReferences(file: SavedFile): void {
  for (const [ref, object] of liveCopiesIn(file)) file.context.assign(ref, object);
}
