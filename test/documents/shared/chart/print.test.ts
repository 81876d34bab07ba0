import { expect, test } from "vitest";
import { Report } from "../../../../src/diagnostics/report.ts";
import { layoutOf } from "../../../../src/documents/booklet/layout.ts";
import { printBooklet } from "../../../../src/documents/booklet/printing/print.ts";
import { PAPERS } from "../../../../src/documents/shared/paper.ts";
import { withBrowser } from "../../../../src/platform/chromium/launch.ts";
import { openPdf, readFonts, readPdf } from "../../../support/pdf.ts";
import { sample } from "../../../support/sample.ts";
import { bookWith, SAMPLES } from "./samples.ts";

const POINTS = 72 / 25.4;
const figuresIn = (node) => (node.role === "Figure" ? [node.alt] : (node.children ?? []).flatMap(figuresIn));

async function alternatives(bytes) {
  const pdf = await openPdf(bytes);
  const found = [];
  for (let number = 2; number <= pdf.numPages; number++) {
    found.push(...figuresIn(await (await pdf.getPage(number)).getStructTree()));
  }
  await pdf.destroy();
  return found;
}

test.each(sample(PAPERS, 1))(
  "on %s, charts are whole, legible, in the margins and described",
  { timeout: 120_000 },
  async (paper) => {
    const charts = SAMPLES.map((sample, at) => ({ ...sample, note: `Note ${at + 1}.` }));
    const book = bookWith(`# Odds\n\n${"Some words.\n\nCHART\n\n".repeat(charts.length)}`, charts);
    const bytes = await withBrowser((browser) => printBooklet(browser, book, { paper }, new Report()));
    const pages = (await readPdf(bytes)).pages.slice(1);
    const { inner, outer, textWidth } = layoutOf(paper);

    for (const [at, { caption, note }] of charts.entries()) {
      expect(pages.find(({ text }) => text.includes(`Figure ${at + 1} ${caption}`))?.text).toContain(note);
    }
    for (const { number, runs } of pages) {
      const left = (number % 2 ? inner : outer) * POINTS;
      const strays = runs.filter(
        ({ x, width, size }) => x < left - 1 || x + width > left + textWidth * POINTS + 1 || size < 8,
      );
      expect(strays).toEqual([]);
    }
    expect((await readFonts(bytes)).filter(({ name, type3 }) => type3 || !name.startsWith("Alegreya"))).toEqual([]);
    const described = await alternatives(bytes);
    expect(described).toHaveLength(charts.length);
    expect(described.at(-1)).toBe(
      "Bar chart: Chance by Result. Chance: 6.3% for 1; 18.8% for 2; 31.3% for 3; 43.8% for 4.",
    );
  },
);
