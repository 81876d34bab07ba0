import fontkit from "@pdf-lib/fontkit";
import { PDFDocument, PDFName } from "pdf-lib";
import { OPS } from "pdfjs-dist/legacy/build/pdf.mjs";
import { expect, test } from "vitest";
import { printFiles } from "../../../../src/documents/booklet/home-printing.ts";
import { ENTRY_FACE, fontBytes } from "../../../../src/documents/shared/design/fonts.ts";
import { impose } from "../../../../src/platform/pdf/impose/impose.ts";
import { openPdf } from "../../../support/pdf.ts";
import { sample } from "../../../support/sample.ts";

const MM = 72 / 25.4;
const ABOUT = { title: "A book", language: "en" };
const A4 = { ...ABOUT, sheet: { width: 297, height: 210 } };

/** Each page says its number, 20 mm from its left edge. */
async function book(count, { size = [148, 210], font = false } = {}) {
  const pdf = await PDFDocument.create();
  pdf.registerFontkit(fontkit);
  const face = font ? await pdf.embedFont(fontBytes(ENTRY_FACE)) : undefined;
  for (let page = 1; page <= count; page++)
    pdf.addPage([size[0] * MM, size[1] * MM]).drawText(`${page}`, { x: 20 * MM, y: 150 * MM, font: face });
  return pdf.save();
}

/** The ink on each side of paper, in millimetres. */
async function inkOf(bytes) {
  const pdf = await openPdf(bytes);
  const sides = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const marks = (await page.getTextContent()).items
      .filter(({ str }) => str.trim())
      .map(({ str, transform: [a, , , , x, y] }) => ({ text: str, x: x / MM, y: y / MM, upright: a > 0 }));
    sides.push({ width: page.view[2] / MM, height: page.view[3] / MM, marks });
  }
  await pdf.destroy();
  return sides;
}

/** What is seen on turning a sheet like a page. A printer that flips on the long edge has put it on upside down. */
function turnedOver({ width, height, marks }, flip) {
  if (flip === "short") return { width, marks };
  return {
    width,
    marks: marks.map((mark) => ({ ...mark, x: width - mark.x, y: height - mark.y, upright: !mark.upright })),
  };
}

/** Piles the sheets, folds each pile down the middle, and leafs through the result. A blank page reads as "". */
function foldAndRead(sides, { flip = "short", sheetsToAPile = sides.length } = {}) {
  const half = ({ width, marks }, isRight) => {
    const seen = marks.filter(({ x }) => x > width / 2 === isRight);
    return seen.map(({ text, upright, y }) => (upright && Math.abs(y - 150) < 1 ? text : "askew")).join();
  };
  const sheets = sides.flatMap((side, at) => (at % 2 ? [] : { outer: side, inner: turnedOver(sides[at + 1], flip) }));
  const read = ([sheet, ...within]) =>
    sheet
      ? [
          half(sheet.outer, true),
          half(sheet.inner, false),
          ...read(within),
          half(sheet.inner, true),
          half(sheet.outer, false),
        ]
      : [];
  const pages = [];
  while (sheets.length > 0) pages.push(...read(sheets.splice(0, sheetsToAPile)));
  return pages;
}

function expectInOrder(pages, count) {
  expect(pages).toHaveLength(Math.ceil(count / 4) * 4);
  const numbers = Array.from({ length: count }, (_, at) => `${at + 1}`);
  expect(pages.filter(Boolean)).toEqual(numbers);
  expect(pages.slice(0, count - 1)).toEqual(numbers.slice(0, -1));
  expect(count === 1 ? pages[0] : pages.at(-1)).toBe(`${count}`);
}

// The first five have each number of blank pages, and a book of one page.
test.each([1, 2, 3, 4, 5, ...sample([...Array.from({ length: 21 }, (_, at) => at + 6), 47, 64, 101], 4)])(
  "%i pages fold into order",
  async (count) => {
    const source = await book(count);
    for (const flip of ["short", "long"]) {
      for (const signature of [undefined, 4, 8, 16]) {
        const sides = await inkOf(await impose(source, { ...A4, flip, signature, creep: 0.1, foldMarks: true }));
        expectInOrder(foldAndRead(sides, { flip, sheetsToAPile: signature && signature / 4 }), count);
      }
    }
  },
);

test("the wrong flip would be noticed", async () => {
  const sides = await inkOf(await impose(await book(4), A4));
  expect(foldAndRead(sides, { flip: "long" })).toEqual(["1", "askew", "askew", "4"]);
});

test.each([
  { splitSides: true },
  { splitSides: true, flip: "long", signature: 8 },
  { reverseBacks: true },
  { reverseBacks: true, flip: "long" },
])("fronts and backs printed apart make the same book: %o", async (options) => {
  const files = await printFiles(await book(18), ABOUT, "a5", options);
  const fronts = await inkOf(files["booklet-print-fronts.pdf"]);
  const backs = await inkOf(files["booklet-print-backs.pdf"]);
  const sides = fronts.flatMap((front) => [front, options.reverseBacks ? backs.pop() : backs.shift()]);
  expect(backs).toEqual([]);
  expectInOrder(foldAndRead(sides, { ...options, sheetsToAPile: options.signature && 2 }), 18);
});

test.each([
  ["a5", [148, 210], [297, 210]],
  ["half-letter", [139.7, 215.9], [279.4, 215.9]],
  ["a4", [210, 297], [420, 297]],
  ["letter", [215.9, 279.4], [431.8, 279.4]],
])("%s pages meet at the fold of their sheet, at full size", async (paper, size, [width, height]) => {
  const [front] = await inkOf((await printFiles(await book(4, { size }), ABOUT, paper, {}))["booklet-print.pdf"]);
  expect([front.width, front.height]).toEqual([expect.closeTo(width), expect.closeTo(height)]);
  expect(front.marks.map(({ x }) => x)).toEqual(
    [width / 2 - size[0] + 20, width / 2 + 20].map((x) => expect.closeTo(x)),
  );
});

test("creep moves inner pages towards the fold, and starts afresh in each signature", async () => {
  const sides = await inkOf(await impose(await book(24), { ...A4, creep: 0.5, signature: 12 }));
  const shifts = sides.map(({ marks: [left, right] }) => [left.x - 20.5, 168.5 - right.x]);
  const expected = [0, 0.5, 1, 0, 0.5, 1].flatMap((mm) => [mm, mm]);
  expect(shifts).toEqual(expected.map((mm) => [expect.closeTo(mm), expect.closeTo(mm)]));
});

test("fold marks are on the fold of the outer side, when asked for", async () => {
  const strokes = async (foldMarks, number) => {
    const pdf = await openPdf(await impose(await book(4), { ...A4, foldMarks }));
    const { fnArray, argsArray } = await (await pdf.getPage(number)).getOperatorList();
    await pdf.destroy();
    const lines = argsArray.filter((args, at) => fnArray[at] === OPS.constructPath && args[0] === OPS.stroke);
    return lines.map(([, , box]) => [...box].map((points) => Math.round((points / MM) * 10) / 10));
  };
  expect(await strokes(true, 1)).toEqual([
    [148.5, 4, 148.5, 9],
    [148.5, 201, 148.5, 206],
  ]);
  expect(await strokes(true, 2)).toEqual([]);
  expect(await strokes(false, 1)).toEqual([]);
});

test("a font is held once, however many pages use it", async () => {
  const source = await book(40, { font: true });
  expect((await impose(source, A4)).length).toBeLessThan(source.length * 1.2);
});

test("each page's ink is held once", async () => {
  const pdf = await PDFDocument.create();
  for (let page = 0; page < 4; page++) {
    const noise = Array.from({ length: 2000 }, (_, at) => `${Math.sin(page + at * 4)} w`).join("\n");
    pdf.addPage().node.set(PDFName.of("Contents"), pdf.context.register(pdf.context.flateStream(noise)));
  }
  const source = await pdf.save();
  expect((await impose(source, A4)).length / source.length).toBeCloseTo(1, 1);
});

test("a page with no content keeps its place", async () => {
  const pdf = await PDFDocument.load(await book(3));
  pdf.insertPage(1, [148 * MM, 210 * MM]);
  expect(foldAndRead(await inkOf(await impose(await pdf.save(), A4)))).toEqual(["1", "", "2", "3"]);
});

test.each(["short", "long"])("from a printer that flips on the %s edge, the test print says so", async (flip) => {
  const sides = await inkOf((await printFiles(await book(1), ABOUT, "a5", { testPrint: true }))["test-print.pdf"]);
  expect(sides).toHaveLength(2);
  const legible = turnedOver(sides[1], flip).marks.filter(({ upright }) => upright);
  expect(legible.map(({ text }) => text).join(" ")).toMatch(
    new RegExp(`^Your printer flips on the ${flip} edge. Build with +--flip ${flip}$`),
  );
});
