import { GlobalWorkerOptions, getDocument, PDFWorker } from "/pdfjs/pdf.mjs";

// The viewer's parts look for the library among the globals, so they are loaded after it.
export const { TextLayerBuilder } = await import("/pdfjs/pdf_viewer.mjs");

GlobalWorkerOptions.workerSrc = "/pdfjs/pdf.worker.mjs";
/** One for every PDF, as starting it takes longer than opening one. */
const worker = new PDFWorker();

export function openPdf(data) {
  const options = { isEvalSupported: false, useWasm: false, standardFontDataUrl: "/pdfjs/fonts/" };
  return getDocument({ data, worker, ...options }).promise;
}
