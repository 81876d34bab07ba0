import { Fault } from "../../diagnostics/report.ts";
import { quoted } from "../../diagnostics/words.ts";
import type { Scope } from "../character/scope.ts";
import { valueName } from "../formula/names.ts";
import { show } from "../formula/show.ts";
import { isBlank, isList, isNumeric, toNumber, type Value } from "../formula/value.ts";
import { readAmount } from "../ruleset/literals.ts";
import { remembered } from "../ruleset/remembered.ts";
import type { Ruleset } from "../ruleset/ruleset.ts";
import type { Cell } from "../ruleset/tables/table.ts";

// A steering value that a game does not define reads as nothing, and the step that it steers is then idle.

export function numberIn(scope: Scope, name: string): number | undefined {
  const value = scope.read(name);
  return isNumeric(value) ? toNumber(value) : undefined;
}

export function textIn(scope: Scope, name: string): string | undefined {
  const value = scope.read(name);
  return isBlank(value) ? undefined : show(value);
}

export function wordsOf(value: Value | undefined): string[] {
  if (value === undefined || isBlank(value)) return [];
  if (!isList(value)) return [show(value)];
  const words: string[] = [];
  for (const item of value) words.push(...wordsOf(item));
  return words;
}

export function wordsIn(scope: Scope, name: string): string[] {
  return wordsOf(scope.read(name));
}

export function given(scope: Scope, values: Readonly<Record<string, Value>>): Scope {
  return scope.with(new Map(Object.entries(values)));
}

export type TableRow = Readonly<Record<string, Cell | undefined>>;

const tables = remembered<TableRow[]>();

/** A table's rows, with the cells by their columns' ids. */
export function rowsOf(ruleset: Ruleset, id: string): TableRow[] {
  return tables(ruleset, id, () => {
    const { rows = [], columns = [] } = ruleset.tables.get(valueName(id)) ?? {};
    return rows.map((row) => Object.fromEntries(columns.map((column, at) => [column.id, row[at]])));
  });
}

export function cellWords(row: TableRow | undefined, column: string): string[] {
  return wordsOf(row?.[column]?.value);
}

export function cellText(row: TableRow, column: string): string {
  return cellWords(row, column).join("; ");
}

/** Undefined for an empty cell. */
export function cellNumber(row: TableRow, column: string): number | undefined {
  const cell = row[column];
  if (!cell || isBlank(cell.value)) return undefined;
  // One cell of text makes text of its whole column, so the others are read again to find the one at fault.
  const number = isNumeric(cell.value) ? toNumber(cell.value) : readAmount(cell.text)?.value;
  if (number !== undefined && number >= 0) return number;
  throw new Fault("bad-value", `found ${quoted(cell.text)} under ${column}; expected a number, 0 or more`, {
    place: cell.place,
    hint: "Pregens are made from this table, and take no dice or words in this column.",
  });
}

const families = remembered<string[]>();

/** What follows the prefix in each value's name that has it, in the order that they are defined. */
export function namesAfter(ruleset: Ruleset, prefix: string): string[] {
  return families(ruleset, prefix, () =>
    [...ruleset.values.keys()].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length)),
  );
}
