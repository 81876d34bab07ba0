import { PDFContext } from "pdf-lib";

// A form has hundreds of small objects to a character. Writing them as text is many times faster than building them.

/** Viewers unpack a whole object stream to reach one object in it. */
const OBJECTS_TO_A_STREAM = 400;
const HEADER = Uint8Array.from("%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", (letter) => letter.charCodeAt(0));

const ascii = (text: string): Uint8Array => new TextEncoder().encode(text);

export function deflate(contents: Uint8Array | string): Uint8Array {
  return PDFContext.create().flateStream(typeof contents === "string" ? ascii(contents) : contents).contents;
}

/** Text as a PDF string, in which any letter survives and no bracket can end the string early. */
export function pdfText(text: string): string {
  if (/^[ -~]*$/.test(text)) return `(${text.replace(/[\\()]/g, "\\$&")})`;
  return `<feff${text.replace(/[\s\S]/g, (unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"))}>`;
}

function joined(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((total, { length }) => total + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

type Entry = readonly [type: 0 | 1 | 2, offsetOrStream: number, generationOrIndex: number];

/** A PDF being written. Objects are given as their source, and known by references such as `12 0 R`. */
export class PdfFile {
  readonly #parts: Uint8Array[] = [HEADER];
  readonly #entries: Entry[] = [[0, 0, 0xffff]];
  #length = HEADER.length;
  #waiting: (readonly [number, string])[] = [];

  /** `shared` are the objects numbered from 1, already in their written form. */
  constructor(shared: readonly Uint8Array[]) {
    for (const body of shared) this.#write(this.reserve(), [body]);
  }

  /** A reference to an object that will be `set` later. */
  reserve(): string {
    return `${this.#entries.push([0, 0, 0]) - 1} 0 R`;
  }

  set(reference: string, source: string): string {
    if (this.#waiting.push([Number.parseInt(reference, 10), source]) >= OBJECTS_TO_A_STREAM) this.#pack();
    return reference;
  }

  add(source: string): string {
    return this.set(this.reserve(), source);
  }

  /** Text is written as it is, and bytes are taken to be deflated. */
  stream(entries: string, contents: string | Uint8Array, reference = this.reserve()): string {
    const [bytes, filter] = typeof contents === "string" ? [ascii(contents), ""] : [contents, "/Filter/FlateDecode"];
    const head = `<<${entries}${filter}/Length ${bytes.length}>>\nstream\n`;
    this.#write(reference, [ascii(head), bytes, ascii("\nendstream")]);
    return reference;
  }

  finish(catalog: string, info: string): Uint8Array {
    this.#pack();
    const reference = this.reserve();
    const start = this.#length;
    this.#entries[this.#entries.length - 1] = [1, start, 0];
    const table = new DataView(new ArrayBuffer(this.#entries.length * 7));
    this.#entries.forEach(([type, second, third], at) => {
      table.setUint8(at * 7, type);
      table.setUint32(at * 7 + 1, second);
      table.setUint16(at * 7 + 5, third);
    });
    const entries = `/Type/XRef/W[1 4 2]/Size ${this.#entries.length}/Root ${catalog}/Info ${info}`;
    this.stream(entries, deflate(new Uint8Array(table.buffer)), reference);
    return joined([...this.#parts, ascii(`startxref\n${start}\n%%EOF\n`)]);
  }

  #write(reference: string, body: readonly Uint8Array[]): void {
    const number = Number.parseInt(reference, 10);
    this.#entries[number] = [1, this.#length, 0];
    for (const part of [ascii(`${number} 0 obj\n`), ...body, ascii("\nendobj\n")]) {
      this.#parts.push(part);
      this.#length += part.length;
    }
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
