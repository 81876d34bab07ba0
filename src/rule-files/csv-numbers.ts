import type { Report } from "../diagnostics/report.ts";
import { quoted } from "../diagnostics/words.ts";
import { readAmount } from "../engine/ruleset/literals.ts";
import { readBand } from "../engine/ruleset/tables/bands.ts";
import type { Written } from "../engine/ruleset/written.ts";

/** Figures with a point or a comma among them. */
const FIGURES = /\d+(?:[.,]\d+)+/g;
/** `1,250` and `1.250`, which are a thousand times apart by the custom of the country. */
const EITHER = /^[1-9]\d{0,2}[.,]\d{3}$/;
const WITH_DECIMAL_COMMA = /^(?:\d+,\d+|[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?)$/;
const WITH_DECIMAL_POINT = /^(?:\d+\.\d+|[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?)$/;
const LONGEST_AMOUNT = 40;

/** The figures of a cell that is an amount or a band. Those in other text are never read as numbers. */
function figuresIn({ text }: Written): string[] {
  const figures = (text.length <= LONGEST_AMOUNT && text.match(FIGURES)) || [];
  return figures.length > 0 && readBand(text.replace(FIGURES, "1")) ? figures : [];
}

function reportDoubt({ text, place }: Written, figures: string, keepsSign: boolean, report: Report): void {
  const sign = figures.includes(",") ? "comma" : "point";
  const message = `${quoted(text)} may have a ${sign} for its thousands or for its decimals`;
  const hint = `Write ${figures.replace(/[.,]/, "")} for the whole number, or ${keepsSign ? figures : figures.replace(",", ".")}0 for the decimal.`;
  report.error("ambiguous-number", place, message, hint);
}

/**
 * Spreadsheets put semicolons between cells where the comma is the decimal sign: 2,5 is 2.5, and 1.500 is 1500. The
 * numbers that can be read in only one way say which custom a file follows.
 */
export function withDecimalPoints(rows: Written[][], hasSemicolons: boolean, report: Report): Written[][] {
  // In other files a key such as 1,2 is more likely two numbers than one.
  const cells = rows.flatMap((row) => (hasSemicolons ? row : row.slice(1)));
  const found = cells.flatMap((cell) => figuresIn(cell).map((figures) => ({ cell, figures })));
  const shows = (custom: RegExp): boolean => found.some(({ figures }) => custom.test(figures) && !EITHER.test(figures));
  const [commas, points] = [shows(WITH_DECIMAL_COMMA), shows(WITH_DECIMAL_POINT)];
  if (hasSemicolons && commas && !points) {
    const mended = (figures: string): string =>
      WITH_DECIMAL_COMMA.test(figures) ? figures.replaceAll(".", "").replace(",", ".") : figures;
    return rows.map((row) =>
      row.map((cell) =>
        figuresIn(cell).length > 0 ? { ...cell, text: cell.text.replace(FIGURES, mended), typed: cell.text } : cell,
      ),
    );
  }
  if (commas || (hasSemicolons && !points)) {
    // No band runs from 1,000 to 1,999 in thousandths.
    const isWholeBand = ({ text }: Written): boolean => !text.includes(".") && !readAmount(text);
    const first = found.find(({ cell, figures }) => EITHER.test(figures) && !isWholeBand(cell));
    if (first) reportDoubt(first.cell, first.figures, hasSemicolons && !points, report);
  }
  return rows;
}
