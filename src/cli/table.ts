import { engineTable, tableIds, valuesOf, type WorkedTable } from "../engine/analysis/tables.ts";
import { depthNote } from "../engine/dice/cut-off.ts";
import { show, showAs } from "../engine/formula/show.ts";
import { isList, isNothing, isNumeric, type Value } from "../engine/formula/value.ts";
import { cachedRules } from "../load/cached-rules.ts";
import { inColumns } from "./columns.ts";
import type { Session } from "./session.ts";

function csvField(text: string): string {
  // A spreadsheet would run text that starts like a formula. Signed figures and dice hold nothing to run.
  const safe = /^[=+\-@\t\r]/.test(text) && !/^[+-][\dd+\-/.%; ]*$/.test(text) ? `'${text}` : text;
  return /[",\n\r]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function csvLines({ columns, rows }: WorkedTable): string[] {
  const cell = (value: Value): string =>
    isNothing(value) ? "" : isList(value) && !value.typed ? value.map(show).join(";") : show(value);
  return [columns.map(({ id }) => id), ...rows.map((row) => row.map(cell))].map((row) => row.map(csvField).join(","));
}

function textLines(table: WorkedTable): string[] {
  const { columns, rows } = table;
  const body = rows.map((row) => row.map((value, at) => (isNothing(value) ? "-" : showAs(value, columns[at]?.format))));
  const values = valuesOf(table).rows;
  const figures = columns.map((_, at) =>
    values.every((row) => isNumeric(row[at] as Value) || isNothing(row[at] as Value)),
  );
  return inColumns([columns.map(({ label }) => label), ...body], (at) => figures[at] ?? false);
}

export async function tableCommand(
  source: string,
  id: string | undefined,
  options: { csv?: boolean },
  { report, print, tell }: Session,
): Promise<void> {
  const ruleset = (await cachedRules(source, report))?.ruleset;
  if (!ruleset) return;
  if (id === undefined) {
    const ids = [...new Set(tableIds(ruleset))].sort();
    for (const each of ids) print(each);
    if (ids.length === 0) tell("No rule here has a table with an id.");
    return;
  }
  const table = engineTable(ruleset, { text: id }, report);
  if (!table || report.failed) return;
  for (const line of options.csv ? csvLines(table) : textLines(table)) print(line);
  if (table.depth !== undefined) (options.csv ? tell : print)(depthNote(table.depth));
}
