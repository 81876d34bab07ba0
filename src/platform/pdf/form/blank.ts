import { PDFArray, PDFDict, PDFDocument, PDFHexString, PDFName, type PDFPage, PDFString } from "pdf-lib";
import { Fault } from "../../../diagnostics/report.ts";
import { listed, quoted } from "../../../diagnostics/words.ts";
import { type Box, FIELD_LINK_PREFIX } from "./field.ts";

export interface Link {
  readonly address: string;
  readonly box: Box;
}

/** A printed sheet before it has fields. It is never changed, so one can serve any number of forms. */
export interface Blank {
  readonly pages: readonly PDFPage[];
  /** Where each field goes, by name. */
  readonly boxes: ReadonlyMap<string, Box>;
  /** The ordinary links to web pages, which the form keeps. */
  readonly links: readonly Link[];
}

function linksOn(page: PDFPage, index: number): Link[] {
  return (page.node.Annots()?.asArray() ?? []).flatMap((reference) => {
    const annotation = page.doc.context.lookup(reference, PDFDict);
    const address = annotation.lookupMaybe(PDFName.of("A"), PDFDict)?.lookup(PDFName.of("URI"));
    if (!(address instanceof PDFString || address instanceof PDFHexString)) return [];
    const { x, y, width, height } = annotation.lookup(PDFName.of("Rect"), PDFArray).asRectangle();
    // A rectangle may be given by either pair of its corners.
    const corner = { x: Math.min(x, x + width), y: Math.min(y, y + height) };
    const box = { page: index, ...corner, width: Math.abs(width), height: Math.abs(height) };
    return [{ address: address.decodeText(), box }];
  });
}

function fieldName(address: string): string {
  const written = address.slice(FIELD_LINK_PREFIX.length);
  try {
    return decodeURIComponent(written);
  } catch {
    // A template that wrote the link itself may have left a bare %.
    return written;
  }
}

async function readPages(pdf: Uint8Array): Promise<{ pages: PDFPage[]; links: Link[] }> {
  try {
    const pages = (await PDFDocument.load(pdf, { updateMetadata: false, parseSpeed: Infinity })).getPages();
    return { pages, links: pages.flatMap(linksOn) };
  } catch {
    throw new Fault("form-blank", "the printed sheet is not a PDF that can be read", { hint: "Build it again." });
  }
}

/** Reads a sheet that Chromium printed. Its links give exact rectangles, which the page's own scripts cannot. */
export async function readBlank(pdf: Uint8Array): Promise<Blank> {
  const { pages, links } = await readPages(pdf);
  const marksField = (link: Link): boolean => link.address.startsWith(FIELD_LINK_PREFIX);
  const boxes = new Map<string, Box>();
  const repeated = new Set<string>();
  for (const { address, box } of links.filter(marksField)) {
    const name = fieldName(address);
    if (boxes.has(name)) repeated.add(name);
    boxes.set(name, box);
  }
  if (repeated.size > 0) {
    throw new Fault("form-box-repeated", `the sheet has more than one box for ${listed([...repeated].map(quoted))}`, {
      hint: "Give each field one link, and style it `display: block; break-inside: avoid` so that it cannot be split.",
    });
  }
  return { pages, boxes, links: links.filter((link) => !marksField(link)) };
}
