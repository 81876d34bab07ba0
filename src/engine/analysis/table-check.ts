import type { Report } from "../../diagnostics/report.ts";
import { didYouMean, quoted, someOf } from "../../diagnostics/words.ts";
import { nameKey } from "../formula/names.ts";
import { show, showAs } from "../formula/show.ts";
import { AT_FAULT, isNumeric, toNumber, type Value } from "../formula/value.ts";
import type { CheckedTable } from "../ruleset/exhibits.ts";
import { bandFaults, describeBand, readBand } from "../ruleset/tables/bands.ts";
import type { Written } from "../ruleset/written.ts";
import { agrees } from "./agree.ts";
import type { WorkedTable } from "./tables.ts";

function keyMatches(typed: string, key: Value): boolean {
  if (agrees(typed, key)) return true;
  const band = readBand(typed);
  const own = isNumeric(key) ? { low: toNumber(key), high: toNumber(key) } : readBand(show(key));
  return band !== undefined && own !== undefined && band.low <= own.high && own.low <= band.high;
}

/** Where each typed column is in the engine's table, or -1. The key columns need no particular heading. */
function matchColumns(typed: CheckedTable, { columns, keys }: WorkedTable, report: Report): number[] {
  const signless = (text: string): string => (/^[-−]\d/.test(text) ? "minus" : "") + nameKey(text.replace(/^\+/, ""));
  return typed.header.map(({ text, place }, at) => {
    if (at < keys) return at;
    const position = columns.findIndex(
      ({ id, label }, index) => index >= keys && [id, label].map(signless).includes(signless(text)),
    );
    if (position < 0) {
      const ids = columns.slice(keys).map(({ id }) => id);
      const message = `the table ${quoted(typed.id.text)} has no column ${quoted(text)}${didYouMean(text, ids)}`;
      report.error("unknown-column", place, message, `A checked table can have the columns ${someOf(ids, 40)}.`);
    }
    return position;
  });
}

function checkBands(typed: CheckedTable, report: Report): void {
  const bands = typed.rows.flatMap(([key]) => {
    const band = key && readBand(key.text);
    return band ? [{ ...key, band }] : [];
  });
  // Part of a table may be checked, so rows may be left out; but none may be typed twice.
  for (const { numbers, row, before } of bandFaults(bands).filter(({ kind }) => kind === "overlap")) {
    const message = `this table has an overlap: ${describeBand(numbers)} is in both ${quoted(before.text)} and ${quoted(row.text)}`;
    report.error("table-overlap", row.place, message, "Narrow one of the two bands.");
  }
}

/** Compares every typed cell with the engine's. */
export function checkTypedTable(typed: CheckedTable, engine: WorkedTable, report: Report): void {
  const positions = matchColumns(typed, engine, report);
  if (engine.keys === 1) checkBands(typed, report);
  for (const cells of typed.rows) {
    const keys = cells.slice(0, engine.keys);
    const rows = engine.rows.filter((row) => keys.every(({ text }, at) => keyMatches(text, row[at] as Value)));
    const [first] = keys as [Written];
    if (rows.length === 0 && engine.rows.length > 0) {
      const all = [...new Set(engine.rows.map(([key]) => show(key as Value)))];
      const message = `the table ${quoted(typed.id.text)} has no row ${quoted(keys.map(({ text }) => text).join(", "))}${readBand(first.text) ? "" : didYouMean(first.text, all)}`;
      report.error("unknown-row", first.place, message, `Its rows are ${someOf(all)}.`);
    }
    cells.forEach(({ text, place }, at) => {
      const position = positions[at] ?? -1;
      const column = engine.columns[position];
      if (!column || at < engine.keys || /^\{.+\}$/.test(text)) return;
      const wrong = rows.find(
        (row) => row[position] !== AT_FAULT && !agrees(text, row[position] as Value, column.format),
      );
      if (!wrong) return;
      const where = `row ${quoted(wrong.slice(0, engine.keys).map(show).join(", "))}, column ${quoted(typed.header[at]?.text ?? "")}`;
      const right = showAs(
        wrong[position] as Value,
        column.format === "signed" && !text.startsWith("+") ? "plain" : column.format,
      );
      const message = `${where} of ${quoted(typed.id.text)} is typed as ${text || "empty"}, but the engine gives ${right}`;
      report.error(
        "table-mismatch",
        place,
        message,
        `Correct the cell or the rule. A table fence with "id: ${typed.id.text}" prints the engine's own figures.`,
      );
    });
  }
}
