import { type PDFDocument, PDFObject, PDFStream } from "pdf-lib";
import { crossReferences, type Entry, FIRST_ENTRY, HEADER } from "./file-format.ts";

/** Viewers unpack a whole object stream to reach one object in it. */
const OBJECTS_TO_A_STREAM = 1000;

/** An object that is written out as it was read. */
export class Unread extends PDFObject {
  readonly bytes: Uint8Array;
  readonly isStream: boolean;

  constructor(bytes: Uint8Array, isStream: boolean) {
    super();
    this.bytes = bytes;
    this.isStream = isStream;
  }

  override sizeInBytes(): number {
    return this.bytes.length;
  }

  override copyBytesInto(buffer: Uint8Array, offset: number): number {
    buffer.set(this.bytes, offset);
    return this.bytes.length;
  }
}

type Part = string | Uint8Array | PDFObject;
type Numbered = readonly [number: number, object: PDFObject];

/** Text must be ASCII. */
function joined(parts: readonly Part[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(parts.reduce((sum: number, part) => sum + sizeOf(part), 0));
  let at = 0;
  for (const part of parts) {
    if (typeof part === "string")
      for (let each = 0; each < part.length; each++) bytes[at + each] = part.charCodeAt(each);
    else if (part instanceof Uint8Array) bytes.set(part, at);
    else part.copyBytesInto(bytes, at);
    at += sizeOf(part);
  }
  return bytes;
}

function sizeOf(part: Part): number {
  return typeof part === "string" || part instanceof Uint8Array ? part.length : part.sizeInBytes();
}

async function streamOf(entries: string, contents: Uint8Array<ArrayBuffer>): Promise<Part[]> {
  const { readable, writable } = new CompressionStream("deflate");
  const writer = writable.getWriter();
  const written = Promise.all([writer.write(contents), writer.close()]);
  const chunks: Uint8Array[] = [];
  const reader = readable.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) chunks.push(read.value);
  await written;
  const packed = joined(chunks);
  return [`<<${entries}/Filter/FlateDecode/Length ${packed.length}>>\nstream\n`, packed, "\nendstream"];
}

function objectStreamOf(objects: readonly Numbered[]): Promise<Part[]> {
  let [index, offset] = ["", 0];
  for (const [number, object] of objects) {
    index += `${number} ${offset} `;
    offset += object.sizeInBytes() + 1;
  }
  const contents = joined([index, ...objects.flatMap(([, object]) => [object, "\n"])]);
  return streamOf(`/Type/ObjStm/N ${objects.length}/First ${index.length}`, contents);
}

/**
 * Does what pdf-lib's `save` does, but compresses with the system's zlib, which is several times faster and runs beside
 * this thread. Every object must be of generation 0, as those of Chromium and pdf-lib are.
 */
export async function savePdf(pdf: PDFDocument): Promise<Uint8Array> {
  await pdf.flush();
  const { context } = pdf;
  const all = context.enumerateIndirectObjects().map(([ref, object]): Numbered => [ref.objectNumber, object]);
  const isStream = ([, object]: Numbered): boolean =>
    object instanceof Unread ? object.isStream : object instanceof PDFStream;
  const small = all.filter((each) => !isStream(each));
  const groups = Array.from({ length: Math.ceil(small.length / OBJECTS_TO_A_STREAM) }, (_, at) =>
    small.slice(at * OBJECTS_TO_A_STREAM, (at + 1) * OBJECTS_TO_A_STREAM),
  );
  const firstGroup = context.largestObjectNumber + 1;
  const tableNumber = firstGroup + groups.length;

  const entries: Entry[] = [FIRST_ENTRY];
  const parts: Part[] = [HEADER];
  let length = HEADER.length;
  const write = (number: number, body: readonly Part[]): void => {
    entries[number] = [1, length, 0];
    for (const part of [`${number} 0 obj\n`, ...body, "\nendobj\n"]) {
      parts.push(part);
      length += sizeOf(part);
    }
  };

  const packing = Promise.all(groups.map(objectStreamOf));
  for (const [number, stream] of all.filter(isStream)) write(number, [stream]);
  for (const [at, group] of groups.entries())
    for (const [index, [number]] of group.entries()) entries[number] = [2, firstGroup + at, index];
  for (const [at, body] of (await packing).entries()) write(firstGroup + at, body);

  const start = length;
  entries[tableNumber] = [1, start, 0];
  const { Root, Info } = context.trailerInfo;
  const { keys, table } = crossReferences(entries);
  write(tableNumber, await streamOf(`${keys}/Root ${Root}${Info ? `/Info ${Info}` : ""}`, table));
  return joined([...parts, `startxref\n${start}\n%%EOF\n`]);
}
