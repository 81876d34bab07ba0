import { PDFArray, PDFDict, type PDFDocument, PDFName, PDFNumber } from "pdf-lib";

const MM_PER_POINT = 25.4 / 72;

export interface Destination {
  /** From 1. */
  readonly page: number;
  /** Millimetres below the page's top margin, which Chromium leaves out of a destination. */
  readonly down: number;
}

function destinationTable(pdf: PDFDocument): PDFDict | undefined {
  return pdf.catalog.lookupMaybe(PDFName.of("Dests"), PDFDict);
}

/** The `[page /XYZ left top zoom]` array that Chromium wrote for an id that the HTML links to. */
export function destinationArray(pdf: PDFDocument, id: string): PDFArray | undefined {
  return destinationTable(pdf)?.lookupMaybe(PDFName.of(id), PDFArray);
}

/** Where each linked id was printed. */
export function readDestinations(pdf: PDFDocument): Map<string, Destination> {
  const pages = new Map(
    pdf.getPages().map((page, at) => [String(page.ref), { number: at + 1, height: page.getHeight() }]),
  );
  const destinations = new Map<string, Destination>();
  for (const name of destinationTable(pdf)?.keys() ?? []) {
    const id = name.decodeText();
    const array = destinationArray(pdf, id);
    const page = pages.get(String(array?.get(0)));
    if (!array || !page) continue;
    const top = array.lookupMaybe(3, PDFNumber)?.asNumber() ?? page.height;
    destinations.set(id, { page: page.number, down: (page.height - top) * MM_PER_POINT });
  }
  return destinations;
}
