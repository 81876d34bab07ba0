import { PDFInvalidObject } from "pdf-lib";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import { expect, test } from "vitest";
import { withBrowser } from "../../../src/platform/chromium/launch.ts";
import { printHtml } from "../../../src/platform/chromium/print.ts";
import { finishPdf } from "../../../src/platform/pdf/finish.ts";
import { loadPrint } from "../../../src/platform/pdf/load-print.ts";

const ALT = "A map (torn\nendobj\n9 0 obj here";
const PICTURE = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><rect width='9' height='9'/></svg>`;

async function tagsOf(bytes) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;
  const flat = ({ role, alt, children = [] }) => [
    ...(role ? [alt ? `${role}: ${alt}` : role] : []),
    ...children.flatMap(flat),
  ];
  return flat(await (await pdf.getPage(1)).getStructTree());
}

test("a print's tags are passed over unread, and come out whole, whatever their text", async () => {
  const html = `<h1>Title</h1><img alt="${ALT}" src="${PICTURE}"><table><tr><th>A<tr><td>1</table>`;
  const printed = await withBrowser((browser) => printHtml(browser, html));
  const pdf = await loadPrint(printed);
  const unread = pdf.context.enumerateIndirectObjects().filter(([, object]) => object instanceof PDFInvalidObject);
  const tags = await tagsOf(await finishPdf(pdf, { title: "T", language: "en" }));
  expect(tags).toEqual(await tagsOf(printed));
  expect(tags).toEqual(expect.arrayContaining(["H1", "TD", expect.stringMatching(/^Figure: A map \(torn\sendobj/)]));
  expect(unread.length).toBeGreaterThanOrEqual(tags.length - 1);
});

test("a file that is written in another way is read whole, and thousands of objects are all found again", async () => {
  const html = `<table>${"<tr><td>1<td>2".repeat(700)}</table>`;
  const printed = await withBrowser((browser) => printHtml(browser, html));
  const packed = await finishPdf(await loadPrint(printed), { title: "T", language: "en" });
  const again = await loadPrint(packed);
  const objects = again.context.enumerateIndirectObjects();
  expect(objects.length).toBeGreaterThan(3000);
  expect(objects.filter(([, object]) => object instanceof PDFInvalidObject)).toEqual([]);
  expect(await tagsOf(packed)).toEqual(await tagsOf(printed));
  expect(await tagsOf(await finishPdf(again, { title: "T", language: "en" }))).toEqual(await tagsOf(printed));
});
