import { PDFContext, PDFDocument, PDFObjectCopier } from "pdf-lib";
import type { Blank } from "./blank.ts";
import type { Size } from "./field.ts";
import { deflate } from "./file.ts";
import { embedFont, FONT_KEY, type FormFont } from "./font.ts";

/** What every file made from one blank has in it, written once. Each holds it once, however many copies it has. */
export interface Stationery extends Pick<Blank, "boxes" | "links"> {
  readonly font: FormFont;
  /** The written objects, numbered from 1. */
  readonly objects: readonly Uint8Array[];
  /** Each page of the blank, with a reference to its drawing. */
  readonly pages: readonly (Size & { readonly drawing: string })[];
  /** A reference to the dictionary that names the font. */
  readonly fonts: string;
  /** The document's script, deflated. */
  readonly script?: Uint8Array;
}

/** `script` is ASCII, and runs when a fillable file is opened. */
export async function makeStationery(blank: Blank, font: FormFont, script?: string): Promise<Stationery> {
  const scratch = await PDFDocument.create({ updateMetadata: false });
  // One call for all pages: a call for each would repeat the blank's fonts.
  const drawings = await scratch.embedPages([...blank.pages]);
  await scratch.flush();
  // Copying takes only what the drawings use, and leaves the blank's annotations behind.
  const context = PDFContext.create();
  const copier = PDFObjectCopier.for(scratch.context, context);
  const pages = drawings.map(({ width, height, ref }) => ({ width, height, drawing: String(copier.copy(ref)) }));
  const fonts = String(context.register(context.obj({ [FONT_KEY]: embedFont(context, font) })));
  const objects = context.enumerateIndirectObjects().map(([, object]) => {
    const bytes = new Uint8Array(object.sizeInBytes());
    object.copyBytesInto(bytes, 0);
    return bytes;
  });
  const { boxes, links } = blank;
  return { boxes, links, font, objects, pages, fonts, script: script === undefined ? undefined : deflate(script) };
}
