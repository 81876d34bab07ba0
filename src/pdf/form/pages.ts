import { type PDFDocument, type PDFEmbeddedPage, PDFHexString, PDFName, type PDFPage } from "pdf-lib";
import type { Blank } from "./blank.ts";
import { rectangle } from "./widget.ts";

/** The blank's drawing, held once in a file however many copies of the sheet show it. Its annotations stay behind. */
export function embedBlank(document: PDFDocument, blank: Blank): Promise<PDFEmbeddedPage[]> {
  // One call for all pages: a call for each would repeat the fonts.
  return document.embedPages([...blank.pages]);
}

/** Adds one copy of the sheet, without fields, and gives its pages. */
export function addSheetPages(document: PDFDocument, blank: Blank, drawings: readonly PDFEmbeddedPage[]): PDFPage[] {
  const { context } = document;
  return drawings.map((drawing, index) => {
    const page = document.addPage([drawing.width, drawing.height]);
    page.node.set(PDFName.of("Resources"), context.obj({ XObject: { Blank: drawing.ref } }));
    page.node.set(PDFName.of("Contents"), context.obj([context.register(context.stream("/Blank Do"))]));
    for (const { address, box } of blank.links.filter((link) => link.box.page === index)) {
      // An address is plain bytes, not UTF-16 as other text is.
      const bytes = Array.from(new TextEncoder().encode(address), (byte) => byte.toString(16).padStart(2, "0"));
      const action = { S: "URI", URI: PDFHexString.of(bytes.join("")) };
      const link = context.obj({ Type: "Annot", Subtype: "Link", Rect: rectangle(box), Border: [0, 0, 0], A: action });
      page.node.addAnnot(context.register(link));
    }
    return page;
  });
}
