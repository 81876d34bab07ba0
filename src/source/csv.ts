import { CsvError, type Info, parse } from "csv-parse/sync";
import { lineText, type SourceFile, startOf } from "../diagnostics/place.ts";
import type { Report } from "../diagnostics/report.ts";
import { quoted } from "../diagnostics/words.ts";
import { readAmount } from "../ruleset/literals.ts";
import type { Written, WrittenTable } from "../ruleset/rule.ts";
import { hasRoomFor } from "../ruleset/tables/size.ts";

const DELIMITERS = [",", ";", "\t"];

/** The sign that cuts the first lines most evenly. A list's semicolons come and go from line to line. */
function delimiterOf(text: string): string {
  const lines = text
    .slice(0, 20_000)
    .replace(/"[^"]*"/g, "")
    .split("\n")
    .filter((line) => line.trim() !== "")
    .slice(0, 20);
  const evenness = (delimiter: string): number => {
    const counts = lines.map((line) => line.split(delimiter).length).filter((count) => count > 1);
    return Math.max(0, ...counts.map((count) => counts.filter((other) => other === count).length));
  };
  return DELIMITERS.reduce((best, delimiter) => (evenness(delimiter) > evenness(best) ? delimiter : best));
}

const DECIMAL_COMMA = /^[-+−]?(?:\d+|\d{1,3}(?:\.\d{3})+),\d+(?: ?[%a-z]+)?$/i;
const THOUSANDS = /^[-+−]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?: ?[%a-z]+)?$/i;
const DECIMAL_POINT = /^[-+−]?[\d,]*\.\d+(?: ?[%a-z]+)?$/i;

/** Spreadsheets put semicolons between cells where the comma is the decimal sign: 2,5 is 2.5, and 1.500 is 1500. */
function withDecimalPoints(rows: Written[][], report: Report): Written[][] {
  const cells = rows.flat();
  const shows = (sign: RegExp): boolean => cells.some(({ text }) => sign.test(text) && !THOUSANDS.test(text));
  if (shows(DECIMAL_POINT)) return rows;
  if (shows(DECIMAL_COMMA)) {
    const mended = (text: string): string =>
      DECIMAL_COMMA.test(text) || THOUSANDS.test(text) ? text.replaceAll(".", "").replace(",", ".") : text;
    return rows.map((row) => row.map(({ text, place }) => ({ text: mended(text), place })));
  }
  const unsure = cells.find(({ text }) => THOUSANDS.test(text) && text.includes("."));
  if (unsure) {
    const message = `${quoted(unsure.text)} may have a point for its thousands or for its decimals`;
    const hint = "Write thousands with no point, as in 1500, and decimals with one more 0 on the end.";
    report.error("ambiguous-number", unsure.place, message, hint);
  }
  return rows;
}

function readRows(file: SourceFile, report: Report): Written[][] | undefined {
  const [declaration = "", declared] = /^sep=(.)(?=\n)/i.exec(file.text) ?? [];
  const options = {
    delimiter: declared ?? delimiterOf(file.text),
    info: true,
    relax_column_count: true,
    relax_quotes: true,
  };
  // Short rows are filled out to the widest, so a small file can be a vast table. Quoted cells make this an overestimate.
  const lines = file.text.split("\n");
  const widest = lines.reduce((most, line) => Math.max(most, line.split(options.delimiter).length), 0);
  if (!hasRoomFor((widest * lines.length) / 20, startOf(file), report)) return undefined;
  const records = parse(file.text.slice(declaration.length), options) as unknown as { record: string[]; info: Info }[];
  const rows = records.map(({ record, info }) => {
    const line = lineText({ file, line: info.lines, column: 1 });
    let at = 0;
    return record.map((field) => {
      const text = field.trim();
      const start = Math.max(at, line.indexOf(text, at));
      at = start + text.length + 1;
      return { text, place: { file, line: info.lines, column: start + 1, length: text.length } };
    });
  });
  return options.delimiter === ";" ? withDecimalPoints(rows, report) : rows;
}

/** No fewer than the cells, and found without making them. Lists and empty edges have signs too. */
const signsIn = (text: string): number => text.length - text.replace(/[,;|\t\n]+/g, "").length;

const filled = (row: readonly Written[]): number => row.filter(({ text }) => text !== "").length;

const TOTAL = /^(?:(?:grand|sub)[ -]?)?(?:totals?|sum)\s*:?$/i;

/** A spreadsheet's last row may add up the others. With no figure that is its column's sum, it may be a row like them. */
function withoutTotal(rows: Written[][], report: Report): Written[][] {
  const [above, last = []] = [rows.slice(0, -1), rows.at(-1)];
  const [label, ...figures] = last.filter(({ text }) => text !== "");
  if (!label || !TOTAL.test(label.text) || above.length === 0) return rows;
  const isSum = (cell: Written): boolean => {
    const at = last.indexOf(cell);
    const sum = above.reduce((total, row) => total + (readAmount(row[at]?.text ?? "")?.value ?? 0), 0);
    return cell.text.startsWith("=") || Math.abs(sum - (readAmount(cell.text)?.value ?? Number.NaN)) < 0.01;
  };
  if (figures.length === 0 || figures.some(isSum)) return above;
  const message = `the row ${quoted(label.text)} does not add up the rows above it, so it is read as one of them`;
  report.warn("table-total", label.place, message, "If it is a total, delete it. If not, move it up a row.");
  return rows;
}

/** A table from a spreadsheet: any of three delimiters, without its title rows, empty rows, empty edges and total. */
export function readCsv(file: SourceFile, report: Report): WrittenTable | undefined {
  let all: Written[][];
  if (!hasRoomFor(signsIn(file.text) / 2, startOf(file), report)) return undefined;
  try {
    const read = readRows(file, report);
    if (!read) return undefined;
    all = read.filter((row) => filled(row) > 0 && !row[0]?.text.startsWith("```"));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const place = { file, line: Number(error.lines ?? 1), column: 1 };
    report.error(
      "csv-syntax",
      place,
      `this file cannot be read as CSV: ${error.message}`,
      "Check that every quotation mark is closed, or save it again from the spreadsheet.",
    );
    return undefined;
  }
  const [titles, ...rows] = all.slice(
    Math.max(
      0,
      all.findIndex((row) => filled(row) > 1),
    ),
  );
  if (!titles) {
    report.error(
      "table-empty",
      startOf(file),
      "this file is empty; expected a table",
      "Its first row holds the headings.",
    );
    return undefined;
  }
  if (!hasRoomFor(titles.length * rows.length, startOf(file), report)) return undefined;
  const used = titles.flatMap((title, at) => (title.text !== "" || rows.some((row) => row[at]?.text) ? [at] : []));
  for (const extra of rows.flatMap((row) => row.slice(titles.length).find(({ text }) => text !== "") ?? [])) {
    const message = `this row has more cells than the ${titles.length} of the header`;
    report.error(
      "table-row",
      extra.place,
      message,
      "Put quotation marks round a cell that has a comma in it. If the header lacks its corner cell, add that.",
    );
  }
  const cellsOf = (row: readonly Written[]): Written[] =>
    used.map((at) => row[at] ?? { text: "", place: (row.at(-1) as Written).place });
  return { header: cellsOf(titles), rows: withoutTotal(rows.map(cellsOf), report) };
}
