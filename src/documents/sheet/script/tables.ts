import { nameKey, nameKeys } from "../../../engine/formula/names.ts";
import { type Band, readBand } from "../../../engine/ruleset/tables/bands.ts";
import { type Table, valueOfCell } from "../../../engine/ruleset/tables/table.ts";

function ends(band: Band | undefined): [number, number] | undefined {
  return band && [band.low, band.high];
}

/** A table as the script reads it, with only the columns that are used. Each key is stored once. */
export function scriptTable({ columns, rows, keyTypes }: Table, isUsed: (column: string) => boolean): object {
  const kept = [...columns.entries()].filter(([, { id }]) => isUsed(id));
  const keyCells = new Map(
    rows.flatMap((row) => row.slice(0, keyTypes.length).map((cell) => [cell?.text ?? "", cell?.band] as const)),
  );
  const places = new Map([...keyCells.keys()].map((text, at) => [text, at]));
  return {
    columns: kept.map(([at, { id, label, type }]) => ({
      id,
      keys: [nameKey(label)],
      band: at < keyTypes.length ? undefined : ends(readBand(label)),
      isList: type.kind === "list" || undefined,
    })),
    keys: [...keyCells].map(([text, band]) => ({ keys: nameKeys(text), band: ends(band) })),
    rows: rows.map((row) => ({
      keys: row.slice(0, keyTypes.length).map((cell) => places.get(cell?.text ?? "")),
      cells: kept.map(([at]) => (row[at] ? valueOfCell(row[at]) : null)),
    })),
  };
}
