import { PDFArray, PDFDict, type PDFDocument, type PDFObject, PDFString } from "pdf-lib";

const TAG_ID = /^node\d{8}$/;

/**
 * Chromium names a table's tags by a count of all that the page has done, which differs between two prints of one page.
 * This numbers them from 1. Their order is kept, since the tree that lists them is sorted.
 */
export function renumberTagIds({ context }: PDFDocument): void {
  const uses: { readonly id: string; readonly set: (id: PDFString) => void }[] = [];
  const visit = (object: PDFObject, set?: (id: PDFString) => void): void => {
    if (object instanceof PDFDict)
      for (const [key, value] of object.entries()) visit(value, (id) => object.set(key, id));
    else if (object instanceof PDFArray)
      for (const [at, item] of object.asArray().entries()) visit(item, (id) => object.set(at, id));
    else if (set && object instanceof PDFString && TAG_ID.test(object.asString()))
      uses.push({ id: object.asString(), set });
  };
  for (const [, object] of context.enumerateIndirectObjects()) visit(object);
  const numbers = new Map([...new Set(uses.map(({ id }) => id))].sort().map((id, at) => [id, String(at + 1)]));
  for (const { id, set } of uses) set(PDFString.of(`node${numbers.get(id)?.padStart(8, "0")}`));
}
