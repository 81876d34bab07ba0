import { type PDFContext, PDFDocument, PDFObject, PDFParser } from "pdf-lib";

const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);
/** How Chromium begins a tag. It escapes every line break inside a string, so `END` cannot be part of one. */
const TAG = bytesOf("<</Type /StructElem\n");
const END = bytesOf("\nendobj");

/** An object that is written out as it was read. */
class Unread extends PDFObject {
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    super();
    this.#bytes = bytes;
  }

  override sizeInBytes(): number {
    return this.#bytes.length;
  }

  override copyBytesInto(buffer: Uint8Array, offset: number): number {
    buffer.set(this.#bytes, offset);
    return this.#bytes.length;
  }
}

class PrintParser extends PDFParser {
  readonly #file: Uint8Array;

  constructor(file: Uint8Array) {
    super(file);
    this.#file = file;
  }

  #has(word: Uint8Array, at: number): boolean {
    return word.every((byte, offset) => this.#file[at + offset] === byte);
  }

  override parseObject(): PDFObject {
    const start = this.bytes.offset();
    if (!this.#has(TAG, start)) return super.parseObject();
    let end = start;
    while (end >= 0 && !this.#has(END, end)) end = this.#file.indexOf(END[0] as number, end + 1);
    if (end < 0) return super.parseObject();
    this.bytes.moveTo(end);
    return new Unread(this.#file.subarray(start, end));
  }
}

/** pdf-lib's types keep this constructor to itself. */
const Document = PDFDocument as unknown as new (
  context: PDFContext,
  ignoreEncryption: boolean,
  updateMetadata: boolean,
) => PDFDocument;

/**
 * Opens what Chromium has just printed. Nine objects in ten are tags for screen readers, which we never change, so they
 * are passed over unread. Should Chromium come to write them otherwise, they are parsed like the rest.
 */
export async function loadPrint(bytes: Uint8Array): Promise<PDFDocument> {
  return new Document(await new PrintParser(bytes).parseDocument(), false, false);
}
