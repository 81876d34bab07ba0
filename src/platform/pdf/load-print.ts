import { PDFContext, PDFDict, PDFDocument, PDFName, type PDFObject, PDFObjectParser, PDFRef } from "pdf-lib";
import { loadPdf } from "./finish.ts";
import { Unread } from "./save.ts";

const latin1 = new TextDecoder("latin1");

/** A context's objects, each parsed when it is first looked up. */
class LazyObjects extends Map<PDFRef, PDFObject> {
  readonly #context: PDFContext;

  constructor(context: PDFContext) {
    super();
    this.#context = context;
  }

  override get(ref: PDFRef): PDFObject | undefined {
    const object = super.get(ref);
    if (object instanceof Unread) this.set(ref, PDFObjectParser.forBytes(object.bytes, this.#context).parseObject());
    return super.get(ref);
  }
}

function hasAt(bytes: Uint8Array, at: number, word: string): boolean {
  for (let each = 0; each < word.length; each++) if (bytes[at + each] !== word.charCodeAt(each)) return false;
  return true;
}

/** Undefined unless the file is as Chromium writes one: objects end to end, and then a single table of them all. */
function contextOf(file: Uint8Array): PDFContext | undefined {
  const tableAt = Number(/startxref\s+(\d+)\s+%%EOF\s*$/.exec(latin1.decode(file.subarray(-40)))?.[1]);
  const [, table, trailer = ""] = /^xref\n0 \d+\n([^t]+)trailer(.*)/s.exec(latin1.decode(file.subarray(tableAt))) ?? [];
  if (!table || trailer.includes("/Prev")) return undefined;
  const starts = (table.match(/\d{10}(?= )/g) ?? []).map((offset, number) => ({ number, at: Number(offset) }));
  const inOrder = starts.slice(1).sort((a, b) => a.at - b.at);

  const context = PDFContext.create();
  Object.assign(context, { indirectObjects: new LazyObjects(context) });
  for (const [place, { number, at }] of inOrder.entries()) {
    const opening = `${number} 0 obj\n`;
    const end = (inOrder[place + 1]?.at ?? tableAt) - "\nendobj\n".length;
    if (!hasAt(file, at, opening) || !hasAt(file, end, "\nendobj\n")) return undefined;
    const isStream = hasAt(file, end - "endstream".length, "endstream");
    context.assign(PDFRef.of(number), new Unread(file.subarray(at + opening.length, end), isStream));
  }
  const entries = PDFObjectParser.forBytes(file.subarray(-trailer.length), context).parseObject();
  if (!(entries instanceof PDFDict)) return undefined;
  context.trailerInfo = { Root: entries.get(PDFName.of("Root")), Info: entries.get(PDFName.of("Info")) };
  return context;
}

/** pdf-lib's types keep this constructor to itself. */
const Document = PDFDocument as unknown as new (
  context: PDFContext,
  ignoreEncryption: boolean,
  updateMetadata: boolean,
) => PDFDocument;

/**
 * Opens what Chromium has just printed, for `savePdf`. Nine objects in ten are tags for screen readers, which we never
 * look at, so only what is looked up is parsed. Should Chromium come to write its files otherwise, they are read whole.
 */
export async function loadPrint(bytes: Uint8Array): Promise<PDFDocument> {
  const context = contextOf(bytes);
  if (context) return new Document(context, false, false);
  return loadPdf(bytes);
}
