import { ParseSpeeds, PDFDocument, PDFInvalidObject, PDFRef } from "pdf-lib";

/**
 * A tag, a list of tags or a link, as Chromium writes them. It escapes every line end in a string, so no text can pass
 * for the end of one.
 */
const UNUSED_OBJECT = /\nendobj\n(\d+) 0 obj\n((?:<<\/Type \/(?:StructElem|Annot)\n|\[\d+ 0 R).*?)(?=\nendobj\n)/gs;
/** pdf-lib reads a file from start to end, and needs no table of offsets. */
const OFFSETS = /^xref\n0 \d+\n[\d fn\n]+(?=trailer)/m;

/**
 * Opens what Chromium has just printed. Nine objects in ten are tags for screen readers or links, which we never look at.
 * They are set aside before pdf-lib parses the rest, and saved as they were read.
 */
export async function loadPrint(bytes: Uint8Array): Promise<PDFDocument> {
  const unused: [PDFRef, string][] = [];
  const rest = Buffer.from(bytes)
    .toString("latin1")
    .replace(UNUSED_OBJECT, (_, number: string, source: string) => {
      unused.push([PDFRef.of(Number(number)), source]);
      return "";
    })
    .replace(OFFSETS, "");
  const options = { updateMetadata: false, parseSpeed: ParseSpeeds.Fastest };
  const pdf = await PDFDocument.load(Buffer.from(rest, "latin1"), options);
  // This is pdf-lib's class for an object that it has not parsed.
  for (const [ref, source] of unused) pdf.context.assign(ref, PDFInvalidObject.of(Buffer.from(source, "latin1")));
  return pdf;
}
