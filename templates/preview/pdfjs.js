import { GlobalWorkerOptions, getDocument, PDFWorker } from "/pdfjs/pdf.mjs";

// The viewer's parts look for the library among the globals, so they are loaded after it.
export const { TextLayerBuilder } = await import("/pdfjs/pdf_viewer.mjs");

GlobalWorkerOptions.workerSrc = "/pdfjs/pdf.worker.mjs";
/** One for every PDF, as starting it takes longer than opening one. */
const worker = new PDFWorker();

/** The `pdf` and its `pages`. */
export async function openPrint(data) {
  const options = { isEvalSupported: false, useWasm: false, standardFontDataUrl: "/pdfjs/fonts/" };
  const pdf = await getDocument({ data, worker, ...options }).promise;
  return { pdf, pages: await Promise.all(Array.from({ length: pdf.numPages }, (_, at) => pdf.getPage(at + 1))) };
}
