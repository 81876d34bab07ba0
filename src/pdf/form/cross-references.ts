import { type PDFContext, PDFObjectParser, PDFRef } from "pdf-lib";

/** A table, and the trailer after it as far as the word that ends it. */
const SECTION = /\s*xref\s([\s\dfn]*)trailer(.*?)startxref/sy;
/** An object's offset, generation and use; or else the first number and the count of a run of objects. */
const LINE = /(\d+) +(\d+)(?: +([fn]))?/g;

/** Where each object now lies, by its number, as far back as the file's tables are plain text. 0 if it is not in use. */
function offsetsIn(text: string): Map<number, number> {
  const offsets = new Map<number, number>();
  const visited = new Set<string>();
  let next = /^startxref\s+(\d+)/.exec(text.slice(text.lastIndexOf("startxref")))?.[1];
  while (next !== undefined && !visited.has(next)) {
    visited.add(next);
    SECTION.lastIndex = Number(next);
    const [, table = "", trailer = ""] = SECTION.exec(text) ?? [];
    let number = 0;
    for (const [, first, , use] of table.matchAll(LINE)) {
      if (use && !offsets.has(number)) offsets.set(number, use === "n" ? Number(first) : 0);
      number = use ? number + 1 : Number(first);
    }
    // A stream comes before the earlier tables, and may overrule them.
    next = trailer.includes("/XRefStm") ? undefined : /\/Prev\s+(\d+)/.exec(trailer)?.[1];
  }
  return offsets;
}

/**
 * Of several copies of an object, pdf-lib keeps the last in the file, and not the one that the cross-reference table
 * names. A writer that unpacks our object streams, and copies them too, would so have its old values read.
 * `text` is `bytes`, a letter to a byte.
 */
export function heedCrossReferences(context: PDFContext, bytes: Uint8Array, text: string): void {
  const heading = /\s*(\d+)\s+(\d+)\s+obj/y;
  for (const [number, offset] of offsetsIn(text)) {
    heading.lastIndex = offset;
    const [, found, generation] = heading.exec(text) ?? [];
    // Viewers, too, make do with what they can find when a table is wrong.
    if (Number(found) !== number) continue;
    const object = PDFObjectParser.forBytes(bytes.subarray(heading.lastIndex), context).parseObject();
    context.assign(PDFRef.of(number, Number(generation)), object);
  }
}
