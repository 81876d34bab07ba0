import { PDFContext, type PDFObject, type PDFRef } from "pdf-lib";
import { drawingsOf, type PageDrawing } from "../page-drawing.ts";
import type { Blank } from "./blank.ts";
import { embedFont, FONT_KEY, type FormFont } from "./font.ts";
import { deflate } from "./source.ts";

/** What every file made from one blank has in it. Each holds it once, however many copies it has. */
export interface PreparedBlank extends Pick<Blank, "boxes" | "links"> {
  readonly font: FormFont;
  /** The pages' drawings and the font. */
  readonly objects: readonly (readonly [PDFRef, PDFObject])[];
  readonly pages: readonly PageDrawing[];
  /** The dictionary that names the font. */
  readonly fonts: PDFRef;
  readonly deflatedScript?: Uint8Array;
}

/** `script` is ASCII, and runs when a fillable file is opened. */
export function prepareBlank({ pages, boxes, links }: Blank, font: FormFont, script?: string): PreparedBlank {
  const context = PDFContext.create();
  const drawings = drawingsOf(pages, context);
  const fonts = context.register(context.obj({ [FONT_KEY]: embedFont(context, font) }));
  const objects = context.enumerateIndirectObjects();
  return { boxes, links, font, objects, pages: drawings, fonts, deflatedScript: script ? deflate(script) : undefined };
}
