import fontkit from "@pdf-lib/fontkit";
import { grayscale, PDFDocument, type PDFFont, type PDFPage } from "pdf-lib";
import { finishPdf } from "../finish.ts";
import { askForActualSize, turnAbout } from "./impose.ts";
import { FLIPS, type Flip, POINTS_A_MM, type SheetSize } from "./options.ts";

export interface TestPrint {
  readonly sheet: SheetSize;
  /** A whole TrueType file. */
  readonly font: Uint8Array;
  /** What the reader is to do, once the sheet has shown which way the printer flips. */
  readonly advice: (flip: Flip) => string;
}

const RULER_MM = 100;
const STEPS = [
  "1.  Print both sides of this sheet at actual size, just as you will print the booklet.",
  "2.  Hold it with this side towards you, the right way up.",
  "3.  Turn it over from right to left, like the page of a book.",
  "4.  Follow the advice that is now the right way up.",
];

function centred(page: PDFPage, font: PDFFont, text: string, size: number, y: number): void {
  page.drawText(text, { font, size, y, x: (page.getWidth() - font.widthOfTextAtSize(text, size)) / 2 });
}

function drawRuler(page: PDFPage, font: PDFFont, y: number): void {
  const left = (page.getWidth() - RULER_MM * POINTS_A_MM) / 2;
  page.drawLine({ start: { x: left, y }, end: { x: left + RULER_MM * POINTS_A_MM, y }, thickness: 0.6 });
  for (let mm = 0; mm <= RULER_MM; mm += 10) {
    const x = left + mm * POINTS_A_MM;
    page.drawLine({ start: { x, y }, end: { x, y: y + (mm % 50 === 0 ? 12 : 6) }, thickness: 0.6 });
  }
  centred(page, font, `This line is ${RULER_MM} mm long. If it is shorter, turn off “Fit to page”.`, 12, y - 20);
}

/** One sheet whose back has advice for each flip, set so that only the right advice comes out upright. */
export async function testPrint({ sheet, font: fontFile, advice }: TestPrint): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  pdf.registerFontkit(fontkit);
  const font = await pdf.embedFont(fontFile, { features: { liga: false } });
  const [width, height] = [sheet.width * POINTS_A_MM, sheet.height * POINTS_A_MM];
  const middle = height / 2;

  const front = pdf.addPage([width, height]);
  centred(front, font, "Which way does your printer flip?", 32, middle + 130);
  const x = (width - Math.max(...STEPS.map((step) => font.widthOfTextAtSize(step, 16)))) / 2;
  for (const [at, step] of STEPS.entries()) front.drawText(step, { font, size: 16, x, y: middle + 60 - at * 32 });
  drawRuler(front, font, middle - 140);

  const back = pdf.addPage([width, height]);
  const rule = { start: { x: 72, y: middle }, end: { x: width - 72, y: middle } };
  back.drawLine({ ...rule, thickness: 0.6, color: grayscale(0.6) });
  for (const flip of FLIPS) {
    if (flip === "long") turnAbout(back);
    centred(back, font, `Your printer flips on the ${flip} edge.`, 28, middle + 140);
    centred(back, font, advice(flip), 18, middle + 100);
  }
  askForActualSize(pdf);
  return finishPdf(pdf, { title: "Test print", language: "en-GB" });
}
