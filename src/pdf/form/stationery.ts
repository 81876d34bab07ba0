import { PDFContext, PDFNull, PDFRef } from "pdf-lib";
import { drawingsOf } from "../page-drawing.ts";
import type { Blank } from "./blank.ts";
import type { Field, Size } from "./field.ts";
import { deflate, PdfFile } from "./file.ts";
import { embedFont, FONT_KEY, type FormFont } from "./font.ts";
import { type Stock, stockFor } from "./widget.ts";

/** What every file made from one blank has in it, written once. Each holds it once, however many copies it has. */
export interface Stationery extends Pick<Blank, "boxes" | "links"> {
  readonly font: FormFont;
  /** How each kind of file begins. These are copied, and never written in. */
  readonly starts: { readonly flat: PdfFile; readonly fillable: PdfFile };
  /** Each page of the blank, with a reference to its drawing. */
  readonly pages: readonly (Size & { readonly drawing: string })[];
  /** A reference to the dictionary that names the font. */
  readonly fonts: string;
  /** In a fillable file: a reference to the action that runs the document's script. */
  readonly script?: string;
  /** In a fillable file. */
  readonly stock: Stock;
}

/** By number, from 1. A reference that led nowhere leaves a number unused. */
function writtenObjects(context: PDFContext): Uint8Array[] {
  return Array.from({ length: context.largestObjectNumber }, (_, at) => {
    const object = context.lookup(PDFRef.of(at + 1)) ?? PDFNull;
    const bytes = new Uint8Array(object.sizeInBytes());
    object.copyBytesInto(bytes, 0);
    return bytes;
  });
}

/**
 * `script` is ASCII, and runs when a fillable file is opened. `usual` are the fields as most copies will have them, but
 * for their values.
 */
export function makeStationery(
  blank: Blank,
  font: FormFont,
  script?: string,
  usual: readonly Field[] = [],
): Stationery {
  const context = PDFContext.create();
  const pages = drawingsOf(blank.pages, context).map(({ reference, ...size }) => ({
    ...size,
    drawing: `${reference}`,
  }));
  const fonts = String(context.register(context.obj({ [FONT_KEY]: embedFont(context, font) })));
  const flat = new PdfFile(writtenObjects(context));
  const fillable = flat.copy();
  const action = script && fillable.add(`<</S/JavaScript/JS ${fillable.stream("", deflate(script))}>>`);
  const { boxes, links } = blank;
  const stock = stockFor(fillable, usual);
  return { boxes, links, font, starts: { flat, fillable }, pages, fonts, script: action, stock };
}
