import {
  decodePDFRawStream,
  PDFArray,
  type PDFContext,
  PDFDict,
  type PDFObject,
  PDFObjectParser,
  PDFRawStream,
  PDFRef,
} from "pdf-lib";
import type { Entry } from "../writer.ts";
import { entry, numbersIn } from "./dictionary.ts";

/** A PDF as it lies on the disk. `text` is `bytes`, a letter to a byte. */
export interface SavedFile {
  readonly context: PDFContext;
  readonly bytes: Uint8Array;
  readonly text: string;
}

interface Section {
  readonly entries: readonly (readonly [number: number, entry: Entry])[];
  readonly trailer: PDFDict;
}

const HEADING = /\s*(\d+)\s+(\d+)\s+obj/y;
const TABLE = /\s*xref\s([\s\dfn]*)trailer/y;
/** An object's offset, generation and use; or else the first number and the count of a run of objects. */
const LINE = /(\d+) +(\d+)(?: +([fn]))?/g;
/** The PNG filters that writers use on a cross-reference stream's rows. */
const [AS_IT_IS, LESS_ROW_ABOVE] = [0, 2];

export function objectAt({ context, bytes, text }: SavedFile, offset: number): [PDFRef, PDFObject] | undefined {
  HEADING.lastIndex = offset;
  const [, number, generation] = HEADING.exec(text) ?? [];
  if (number === undefined) return undefined;
  const object = PDFObjectParser.forBytes(bytes.subarray(HEADING.lastIndex), context).parseObject();
  return [PDFRef.of(Number(number), Number(generation)), object];
}

function tableAt({ context, bytes, text }: SavedFile, offset: number): Section | undefined {
  TABLE.lastIndex = offset;
  const table = TABLE.exec(text)?.[1];
  if (table === undefined) return undefined;
  const trailer = PDFObjectParser.forBytes(bytes.subarray(TABLE.lastIndex), context).parseObject();
  const entries: [number, Entry][] = [];
  let number = 0;
  for (const [, first, second, use] of table.matchAll(LINE)) {
    if (use) entries.push([number, [use === "n" ? 1 : 0, Number(first), Number(second)]]);
    number = use ? number + 1 : Number(first);
  }
  return trailer instanceof PDFDict ? { entries, trailer } : undefined;
}

/** pdf-lib inflates a stream, but does not undo its predictor. */
function rowsOf(stream: PDFRawStream, width: number): Uint8Array[] | undefined {
  const options = entry(stream.dict, "DecodeParms");
  const [predictor = 1] = numbersIn(options instanceof PDFArray ? options.lookup(0) : options, "Predictor");
  if (width < 1 || (predictor > 1 && predictor < 10)) return undefined;
  const data = decodePDFRawStream(stream).decode();
  const lead = predictor > 1 ? 1 : 0;
  const rows: Uint8Array[] = [];
  for (let at = 0; at + lead + width <= data.length; at += lead + width) {
    const filter = lead ? data[at] : AS_IT_IS;
    if (filter !== AS_IT_IS && filter !== LESS_ROW_ABOVE) return undefined;
    const above = filter === LESS_ROW_ABOVE ? rows.at(-1) : undefined;
    rows.push(data.subarray(at + lead, at + lead + width).map((byte, column) => byte + (above?.[column] ?? 0)));
  }
  return rows;
}

function streamAt(file: SavedFile, offset: number): Section | undefined {
  const [, stream] = objectAt(file, offset) ?? [];
  if (!(stream instanceof PDFRawStream)) return undefined;
  const [first = 0, second = 0, third = 0] = numbersIn(stream.dict, "W");
  const rows = rowsOf(stream, first + second + third);
  if (!rows) return undefined;
  const entryOf = (row: Uint8Array): Entry => {
    const field = (from: number, to?: number): number =>
      row.subarray(from, to).reduce((sum, byte) => sum * 256 + byte, 0);
    const type = first === 0 ? 1 : field(0, first);
    return [type === 1 || type === 2 ? type : 0, field(first, first + second), field(first + second)];
  };
  const index = numbersIn(stream.dict, "Index");
  const runs = index.length > 0 ? index : [0, rows.length];
  const entries: [number, Entry][] = [];
  for (let at = 0; at < runs.length; at += 2) {
    const [start = 0, count = 0] = runs.slice(at, at + 2);
    for (const [step, row] of rows.slice(entries.length, entries.length + count).entries())
      entries.push([start + step, entryOf(row)]);
  }
  return { entries, trailer: stream.dict };
}

/** Where each object now lies, by its number, as far back as the file's sections can be read. */
export function entriesIn(file: SavedFile): Map<number, Entry> {
  const entries = new Map<number, Entry>();
  const visited = new Set<number>();
  const last = /^startxref\s+(\d+)/.exec(file.text.slice(file.text.lastIndexOf("startxref")))?.[1];
  const waiting = last === undefined ? [] : [Number(last)];
  for (let next = waiting.shift(); next !== undefined && !visited.has(next); next = waiting.shift()) {
    visited.add(next);
    const section = tableAt(file, next) ?? streamAt(file, next);
    if (!section) break;
    // A table may call an object free so as to hide it from old readers, and give it in a stream.
    for (const [number, place] of section.entries) if (place[0] && !entries.has(number)) entries.set(number, place);
    waiting.unshift(...numbersIn(section.trailer, "XRefStm"), ...numbersIn(section.trailer, "Prev"));
  }
  return entries;
}
