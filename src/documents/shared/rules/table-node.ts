import type { PhrasingContent, Table, TableRow } from "mdast";
import type { WorkedTable } from "../../../engine/analysis/tables.ts";
import { show } from "../../../engine/formula/show.ts";
import { isNothing, type Value } from "../../../engine/formula/value.ts";
import { filledText, isLarge, noteText, typeset, typesetCell } from "./figures.ts";

const SHORT_CELL = 9;

export function tableRow(cells: readonly string[], bold: readonly boolean[] = []): TableRow {
  const content = (value: string, at: number): PhrasingContent =>
    bold[at] ? { type: "strong", children: [{ type: "text", value }] } : { type: "text", value };
  return {
    type: "tableRow",
    children: cells.map((cell, at) => ({ type: "tableCell", children: [content(cell, at)] })),
  };
}

export function tableNode({ columns, rows, keys, caption, note, depth }: WorkedTable): Table {
  const cellsOf = (at: number): Value[] => rows.map((row) => row[at] as Value);
  const grouped = columns.map((_, at) => cellsOf(at).some(isLarge));
  const align = columns.map((_, at) => {
    const cells = cellsOf(at).filter((value) => !isNothing(value));
    const lengths = cells.map((value) => show(value).length);
    // Figures of unlike lengths line up at the right; short ones sit best under the middle of their heading.
    const isNumber = (value: Value): boolean => typeof (columns[at]?.valueOfTyped?.get(value) ?? value) === "number";
    if (cells.every(isNumber) && Math.max(...lengths) > 3) return "right";
    const words = cells.some((value) => typeof value !== "boolean" && /\p{L}{3}/u.test(show(value)));
    return words && (at < keys || lengths.some((length) => length > SHORT_CELL)) ? "left" : "center";
  });
  return {
    type: "table",
    align,
    data: { caption: caption && filledText(caption), note: noteText({ note, depth }) },
    children: [
      tableRow(columns.map(({ label }) => typeset(label))),
      ...rows.map((cells) =>
        tableRow(cells.map((cell, at) => typesetCell(cell, columns[at]?.format, grouped[at] ?? false))),
      ),
    ],
  };
}
