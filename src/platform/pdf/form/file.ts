import { PDFContext } from "pdf-lib";
import { crossReferences, type Entry, FIRST_ENTRY, HEADER } from "../file-format.ts";

// A form has hundreds of small objects to a character. Writing them as text is many times faster than building them.
// All that text is ASCII, so its length is its size in the file.

/** Viewers unpack a whole object stream to reach one object in it. */
const OBJECTS_TO_A_STREAM = 400;

const encoder = new TextEncoder();

export function deflate(contents: Uint8Array | string): Uint8Array {
  return PDFContext.create().flateStream(typeof contents === "string" ? encoder.encode(contents) : contents).contents;
}

/** A number of two bytes, as it stands in a hexadecimal string. */
export function hex(unit: number): string {
  return unit.toString(16).padStart(4, "0");
}

export function utf16Hex(text: string): string {
  let digits = "";
  for (let at = 0; at < text.length; at++) digits += hex(text.charCodeAt(at));
  return digits;
}

/** Text as a PDF string, in which any letter survives and no bracket can end the string early. */
export function pdfText(text: string): string {
  return /^[ -~]*$/.test(text) ? `(${text.replace(/[\\()]/g, "\\$&")})` : `<feff${utf16Hex(text)}>`;
}

type Part = Uint8Array | string;

/** A PDF being written. Objects are given as their source, and known by references such as `12 0 R`. */
export class PdfFile {
  #parts: Part[] = [HEADER];
  #entries: Entry[] = [FIRST_ENTRY];
  #length = HEADER.length;
  #waiting: (readonly [number, string])[] = [];

  /** `first` are the objects numbered from 1, already in their written form. */
  constructor(first: readonly Uint8Array[] = []) {
    for (const body of first) this.#write(this.reserve(), [body]);
  }

  /** Another file that begins as this one does. What they have in common is compressed only once. */
  copy(): PdfFile {
    this.#pack();
    const copy = new PdfFile();
    copy.#parts = [...this.#parts];
    copy.#entries = [...this.#entries];
    copy.#length = this.#length;
    return copy;
  }

  /** A reference to an object that will be `set` later. */
  reserve(): string {
    return `${this.#entries.push([0, 0, 0]) - 1} 0 R`;
  }

  set(reference: string, source: string): string {
    if (this.#waiting.push([Number.parseInt(reference, 10), source]) >= OBJECTS_TO_A_STREAM) this.#pack();
    return reference;
  }

  /** As `set`, but outside any object stream. */
  setUnpacked(reference: string, source: string): string {
    this.#write(reference, [source]);
    return reference;
  }

  add(source: string): string {
    return this.set(this.reserve(), source);
  }

  /** Text is written as it is, and bytes are taken to be deflated. */
  stream(entries: string, contents: Part, reference = this.reserve()): string {
    const filter = typeof contents === "string" ? "" : "/Filter/FlateDecode";
    this.#write(reference, [`<<${entries}${filter}/Length ${contents.length}>>\nstream\n`, contents, "\nendstream"]);
    return reference;
  }

  finish(catalog: string, info: string): Uint8Array {
    this.#pack();
    const reference = this.reserve();
    const start = this.#length;
    this.#entries[this.#entries.length - 1] = [1, start, 0];
    const { keys, table } = crossReferences(this.#entries);
    this.stream(`${keys}/Root ${catalog}/Info ${info}`, deflate(table), reference);
    this.#append(`startxref\n${start}\n%%EOF\n`);

    const whole = new Uint8Array(this.#length);
    let at = 0;
    for (const part of this.#parts) {
      whole.set(typeof part === "string" ? encoder.encode(part) : part, at);
      at += part.length;
    }
    return whole;
  }

  /** Text that follows text joins it, since each call of the encoder costs more than a short string does. */
  #append(part: Part): void {
    const last = this.#parts.length - 1;
    if (typeof part === "string" && typeof this.#parts[last] === "string") this.#parts[last] += part;
    else this.#parts.push(part);
    this.#length += part.length;
  }

  #write(reference: string, body: readonly Part[]): void {
    const number = Number.parseInt(reference, 10);
    this.#entries[number] = [1, this.#length, 0];
    for (const part of [`${number} 0 obj\n`, ...body, "\nendobj\n"]) this.#append(part);
  }

  #pack(): void {
    if (this.#waiting.length === 0) return;
    const reference = this.reserve();
    let index = "";
    let body = "";
    this.#waiting.forEach(([number, source], at) => {
      this.#entries[number] = [2, Number.parseInt(reference, 10), at];
      index += `${number} ${body.length} `;
      body += `${source}\n`;
    });
    this.stream(`/Type/ObjStm/N ${this.#waiting.length}/First ${index.length}`, deflate(index + body), reference);
    this.#waiting = [];
  }
}
