import { CsvError, type Info, parse } from "csv-parse/sync";
import { lineText, type SourceFile, startOf } from "../diagnostics/place.ts";
import type { Report } from "../diagnostics/report.ts";
import type { Written, WrittenTable } from "../ruleset/rule.ts";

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

function readRows(file: SourceFile): Written[][] {
  const [declaration = "", declared] = /^sep=(.)(?=\n)/i.exec(file.text) ?? [];
  const options = {
    delimiter: declared ?? delimiterOf(file.text),
    info: true,
    relax_column_count: true,
    relax_quotes: true,
  };
  const records = parse(file.text.slice(declaration.length), options) as unknown as { record: string[]; info: Info }[];
  return records.map(({ record, info }) => {
    const line = lineText({ file, line: info.lines, column: 1 });
    let at = 0;
    return record.map((field) => {
      const text = field.trim();
      const start = Math.max(at, line.indexOf(text, at));
      at = start + text.length + 1;
      return { text, place: { file, line: info.lines, column: start + 1, length: text.length } };
    });
  });
}

const filled = (row: readonly Written[]): number => row.filter(({ text }) => text !== "").length;

/** A table from a spreadsheet: any of three delimiters, with title rows, empty rows and empty edge columns dropped. */
export function readCsv(file: SourceFile, report: Report): WrittenTable | undefined {
  let all: Written[][];
  try {
    all = readRows(file).filter((row) => filled(row) > 0);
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
  return { header: cellsOf(titles), rows: rows.map(cellsOf) };
}
