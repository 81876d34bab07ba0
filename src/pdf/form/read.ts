import {
  decodePDFRawStream,
  PDFArray,
  PDFDict,
  PDFDocument,
  PDFHexString,
  PDFName,
  type PDFObject,
  PDFRawStream,
  PDFString,
  pdfDocEncodingDecode,
} from "pdf-lib";
import { entry } from "./dictionary.ts";
import { heedCrossReferences } from "./live-copies.ts";

export type Unreadable = "not-pdf" | "encrypted" | "truncated" | "damaged";

/** What a PDF holds, whoever saved it last. */
export interface SavedForm {
  /** By full name, such as `c0.dex`. Lines end in `\n`, and a ticked box is `yes`. */
  readonly values: ReadonlyMap<string, string>;
  readonly title: string;
  readonly keywords: string;
  /** The names of its fonts, which outlast printing to another PDF. */
  readonly fonts: readonly string[];
}

/** pdf-lib's decoder takes each byte as an argument of one call, so it cannot be given a long text. */
const PDF_DOC_LETTERS = pdfDocEncodingDecode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

function decoded(bytes: Uint8Array): string {
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return new TextDecoder().decode(bytes);
  return Array.from(bytes, (byte) => PDF_DOC_LETTERS[byte]).join("");
}

/** A writer may break a long string over lines. pdf-lib misreads that in hexadecimal, and where lines end in CR LF. */
function bytesOf(string: PDFString | PDFHexString): Uint8Array {
  const source = string.asString();
  return string instanceof PDFHexString
    ? PDFHexString.of(source.replace(/[^\da-f]/gi, "")).asBytes()
    : PDFString.of(source.replace(/\\(?:(\r\n)|.)/gs, (whole, lineEnd) => (lineEnd ? "\\\n" : whole))).asBytes();
}

function textOf(object: PDFObject | undefined): string {
  if (object instanceof PDFString || object instanceof PDFHexString) return decoded(bytesOf(object));
  if (object instanceof PDFRawStream) return decoded(decodePDFRawStream(object).decode());
  if (object instanceof PDFArray) return textOf(object.lookup(0));
  return object instanceof PDFName ? object.decodeText() : "";
}

function valueIn(field: PDFDict): string {
  const text = textOf(entry(field, "V"));
  if (textOf(entry(field, "FT")) !== "Btn") return text.replace(/\r\n?/g, "\n");
  if (text !== "" && text !== "Off") return "yes";
  return textOf(entry(field, "DV")) === "Yes" ? "no" : "";
}

function valuesIn(document: PDFDocument): Map<string, string> {
  const values = new Map<string, string>();
  const seen = new Set<PDFDict>();
  const visit = (list: PDFObject | undefined, prefix: string): void => {
    for (const reference of list instanceof PDFArray ? list.asArray() : []) {
      const field = document.context.lookup(reference);
      if (!(field instanceof PDFDict) || seen.has(field) || !entry(field, "T")) continue;
      seen.add(field);
      const name = prefix + textOf(entry(field, "T"));
      const before = values.size;
      visit(entry(field, "Kids"), `${name}.`);
      if (values.size === before) values.set(name, valueIn(field));
    }
  };
  visit(entry(entry(document.catalog, "AcroForm"), "Fields"), "");
  return values;
}

/** pdf-lib makes what it can of a file that is cut short, which would pass off old values as the saved ones. */
function flawOf(text: string): Unreadable | undefined {
  if (!text.slice(0, 1024).includes("%PDF-")) return "not-pdf";
  const end = text.lastIndexOf("%%EOF");
  return end < 0 || /^\s*\d|\bobj\b/.test(text.slice(end + "%%EOF".length)) ? "truncated" : undefined;
}

/** pdf-lib decrypts nothing, so it may fail on an encrypted file's objects before it learns why. */
const ENCRYPTION = /\/Encrypt\s*(?:\d+\s+\d+\s+R|<<)/;

export async function readForm(bytes: Uint8Array): Promise<SavedForm | Unreadable> {
  const text = new TextDecoder("latin1").decode(bytes);
  const flaw = flawOf(text);
  if (flaw) return flaw;
  try {
    const options = { updateMetadata: false, parseSpeed: Infinity, throwOnInvalidObject: true };
    const document = await PDFDocument.load(bytes, options);
    const { context } = document;
    heedCrossReferences({ context, bytes, text });
    if (document.getPageCount() === 0) return "damaged";
    const info = context.lookup(context.trailerInfo.Info);
    return {
      values: valuesIn(document),
      title: textOf(entry(info, "Title")),
      keywords: textOf(entry(info, "Keywords")),
      fonts: context.enumerateIndirectObjects().flatMap(([, object]) => textOf(entry(object, "FontName")) || []),
    };
  } catch {
    return ENCRYPTION.test(text) ? "encrypted" : "damaged";
  }
}
