import type { Place } from "../../diagnostics/place.ts";
import { spend } from "../../dice/work.ts";
import type { TableShape } from "../../formula/checker.ts";
import { nameKey, nameKeys, valueName } from "../../formula/names.ts";
import { show } from "../../formula/show.ts";
import type { Type } from "../../formula/type.ts";
import { isNumeric, isPicked, lineage, NONE, toNumber, type Value } from "../../formula/value.ts";
import type { Rule, Written } from "../rule.ts";
import { type Band, readBand } from "./bands.ts";

export interface Column {
  readonly id: string;
  readonly label: string;
  readonly type: Type;
}

export interface Cell extends Written {
  readonly value: Value;
  readonly rule: Rule;
  /** For a key that is a number or a band. */
  readonly band?: Band;
}

/** A cell is absent when the amendment that added the row did not give it. Keys are always there. */
export type Row = readonly (Cell | undefined)[];

export interface Table extends TableShape {
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
  readonly caption?: string;
  readonly place: Place;
  readonly rule: Rule;
}

function holds(band: Band | undefined, number: number): boolean {
  return band !== undefined && number >= band.low && number <= band.high;
}

const bandsByColumns = new WeakMap<readonly Column[], (Band | undefined)[]>();

/** The numbers that each heading stands for, as in `+1`, `3rd` or `4–6`. */
function columnBands(columns: readonly Column[]): (Band | undefined)[] {
  const bands = bandsByColumns.get(columns) ?? columns.map(({ label }) => readBand(label));
  bandsByColumns.set(columns, bands);
  return bands;
}

function keyFits(cell: Cell | undefined, key: Value): boolean {
  if (!cell) return false;
  if (isNumeric(key)) return holds(cell.band, toNumber(key));
  const keys = isPicked(key) ? key.keys : nameKeys(show(key));
  return nameKeys(cell.text).some((own) => keys.includes(own));
}

/** The ways to try the keys: each option as itself first, then as those that it is like. */
function attempts([key, ...rest]: readonly Value[]): Value[][] {
  if (key === undefined) return [[]];
  return (isPicked(key) ? lineage(key) : [key]).flatMap((head) => attempts(rest).map((tail) => [head, ...tail]));
}

const foundRows = new WeakMap<Table, Map<string, readonly Row[]>>();
const MOST_REMEMBERED = 10_000;

function rowsFor(table: Table, keys: readonly Value[]): readonly Row[] {
  const found = foundRows.get(table) ?? new Map<string, readonly Row[]>();
  foundRows.set(table, found);
  return attempts(keys).flatMap((attempt) => {
    const memo = attempt.map((key) => (isPicked(key) ? key.keys.join() : `${typeof key}${show(key)}`)).join("\n");
    spend(5 + memo.length / 16);
    let rows = found.get(memo);
    if (!rows) {
      spend(table.rows.length);
      const fitting = table.rows.filter((row) => attempt.every((key, at) => keyFits(row[at], key)));
      // A row under the option's own name comes before one under another name for it.
      const exact = (row: Row): boolean =>
        attempt.every((key, at) => isNumeric(key) || nameKey(row[at]?.text ?? "") === nameKey(show(key)));
      rows = [...fitting.filter(exact), ...fitting.filter((row) => !exact(row))];
      if (found.size >= MOST_REMEMBERED) found.clear();
      found.set(memo, rows);
    }
    return rows;
  });
}

function columnIndex({ columns, keyTypes }: Table, column: Value | undefined): number {
  if (column === undefined) return keyTypes.length;
  spend(columns.length / 4);
  if (typeof column === "string") {
    const at = columns.findIndex(({ id }) => id === column);
    if (at >= 0) return at;
  }
  if (isNumeric(column)) {
    const labelled = columnBands(columns).findIndex(
      (band, at) => at >= keyTypes.length && holds(band, toNumber(column)),
    );
    return labelled >= 0
      ? labelled
      : columns.findIndex(({ id }, at) => at >= keyTypes.length && id.endsWith(`_${show(column)}`));
  }
  for (const name of isPicked(column) ? lineage(column) : [column]) {
    const keys = isPicked(name) ? name.keys : nameKeys(show(name));
    const at = columns.findIndex(({ id, label }) => id === valueName(show(name)) || keys.includes(nameKey(label)));
    if (at >= 0) return at;
  }
  return -1;
}

export function findCell(table: Table, keys: readonly Value[], column: Value | undefined): Cell | undefined {
  const at = columnIndex(table, column);
  return rowsFor(table, keys).find((row) => row[at])?.[at];
}

export function lookUp(table: Table, keys: readonly Value[], column: Value | undefined): Value {
  const cell = findCell(table, keys, column);
  if (cell) return cell.value;
  const at = columnIndex(table, column);
  if (at >= 0 && rowsFor(table, keys).length > 0) return table.columns[at]?.type.kind === "list" ? [] : NONE;
  const missing = at < 0 ? `column for ${show(column ?? NONE)}` : `row for ${keys.map(show).join(", ")}`;
  return { kind: "blank", why: "row", detail: `the table "${table.id}" has no ${missing}` };
}
