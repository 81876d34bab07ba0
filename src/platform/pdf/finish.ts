import { ParseSpeeds, PDFDocument, PDFName, PDFRef } from "pdf-lib";
import { savePdf } from "./save.ts";
import { renumberTagIds } from "./tag-ids.ts";

/** Lets other folders hold a document without importing pdf-lib. */
export type Pdf = PDFDocument;

export interface Metadata {
  readonly title: string;
  readonly author?: string;
  readonly language: string;
}

export async function loadPdf(bytes: Uint8Array): Promise<PDFDocument> {
  const pdf = await PDFDocument.load(bytes, { updateMetadata: false, parseSpeed: ParseSpeeds.Fastest });
  renumberTagIds(pdf);
  return pdf;
}

/** Asks viewers to show facing pages as they are bound, with the cover alone. */
export function showAsSpreads(pdf: PDFDocument): void {
  pdf.catalog.set(PDFName.of("PageLayout"), PDFName.of("TwoPageRight"));
}

/** Saves with our metadata in place of Chromium's, whose dates would make every build's bytes differ. */
export function finishPdf(pdf: PDFDocument, { title, author, language }: Metadata): Promise<Uint8Array> {
  const { context } = pdf;
  const info = context.trailerInfo.Info;
  if (info instanceof PDFRef) context.delete(info);
  context.trailerInfo.Info = undefined;
  pdf.setTitle(title, { showInWindowTitleBar: true });
  if (author) pdf.setAuthor(author);
  pdf.setLanguage(language);
  pdf.setCreator("Rulefold");
  return savePdf(pdf);
}
