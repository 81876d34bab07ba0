import { PDFContext, PDFNull, PDFRef } from "pdf-lib";
import { drawingsOf } from "../page-drawing.ts";
import { drawText } from "./appearance.ts";
import type { Blank } from "./blank.ts";
import type { Field, Size } from "./field.ts";
import { deflate, PdfFile } from "./file.ts";
import { embedFont, FONT_KEY, type FormFont } from "./font.ts";
import { checkboxEntries, type Stock, stockFor, textEntries, type Workbench } from "./widget.ts";

/** What every file made from one blank has in it, written once. Each holds it once, however many copies it has. */
export interface Stationery extends Pick<Blank, "boxes" | "links"> {
  readonly font: FormFont;
  /** How each kind of file begins. These are copied, and never written in. */
  readonly starts: { readonly flat: PdfFile; readonly fillable: PdfFile };
  /** Each page of the blank, with a reference to its drawing. */
  readonly pages: readonly (Size & { readonly drawing: string })[];
  /** A reference to the dictionary that names the font. */
  readonly fonts: string;
  /** A reference to the resource dictionary that holds `fonts`. */
  readonly resources: string;
  /** In a fillable file: a reference to the action that runs the document's script. */
  readonly script?: string;
  /** In a fillable file. */
  readonly stock: Stock;
  /** In a fillable file: references kept for the pages of its first copy. */
  readonly firstPages: readonly string[];
  /** In a fillable file: the widgets of the usual fields that are empty, on `firstPages`. Most of a sheet stays so. */
  readonly emptyWidgets: ReadonlyMap<Field, string>;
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

function writeEmptyWidgets(
  bench: Workbench,
  { boxes }: Blank,
  font: FormFont,
  pages: readonly string[],
  fields: readonly Field[],
): Map<Field, string> {
  const widgets = new Map<Field, string>();
  for (const field of fields) {
    const box = boxes.get(field.name);
    if (!box || (field.kind !== "checkbox" && field.value)) continue;
    const entries =
      field.kind === "checkbox"
        ? checkboxEntries(bench, field, box)
        : textEntries(bench, field, box, drawText(field, box, font));
    widgets.set(field, bench.file.add(`<<${entries}/P ${pages[box.page]}>>`));
  }
  return widgets;
}

/**
 * `script` is ASCII, and runs when a fillable file is opened. `usual` are the fields as most copies will have them, but
 * for their values. A copy that leaves one empty should pass that very object, which then costs nothing to write.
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
  const resources = flat.add(`<</Font ${fonts}>>`);
  const fillable = flat.copy();
  const action = script && fillable.add(`<</S/JavaScript/JS ${fillable.stream("", deflate(script))}>>`);
  const { boxes, links } = blank;
  const stock = stockFor(fillable, usual);
  const firstPages = pages.map(() => fillable.reserve());
  const bench = { file: fillable, stock, resources, ticks: new Map() };
  const emptyWidgets = writeEmptyWidgets(bench, blank, font, firstPages, usual);
  const starts = { flat, fillable };
  return { boxes, links, font, starts, pages, fonts, resources, script: action, stock, firstPages, emptyWidgets };
}
