import type { Table, TableCell, TableRow } from "mdast";
import type { Place, SourceFile } from "../diagnostics/place.ts";
import type { Report } from "../diagnostics/report.ts";
import { counted } from "../diagnostics/words.ts";
import { placeOfNode } from "./nodes.ts";
import type { Plugin } from "./plugin.ts";
import { eachBlock } from "./walk.ts";

const CORNER_HINT =
  "Start the header with a cell for the first column, such as `| Level |`, or an empty one, `| |`. " +
  "The row of dashes needs one cell for each column too.";

function reportCorner(place: Place, headerCells: number, report: Report): void {
  const found = `this table's header has ${counted(headerCells, "cell")} but its rows have ${headerCells + 1}`;
  report.error("table-corner", place, `${found}: the corner cell seems to be missing`, CORNER_HINT);
}

function emptyCell(row: TableRow): TableCell {
  return { type: "tableCell", children: [], position: row.position };
}

/** GFM drops the cells that have no heading. Here the header grows instead, so that every word is printed. */
function checkTable(table: Table, file: SourceFile, report: Report): void {
  const [header, ...rows] = table.children;
  if (!header || !table.align) return;
  const width = header.children.length;
  const dashes = table.align.length;
  table.align = header.children.map((_, at) => table.align?.[at] ?? null);
  for (const row of rows) {
    while (row.children.length > width && row.children.at(-1)?.children.length === 0) row.children.pop();
  }
  const long = rows.filter((row) => row.children.length > width);
  const lacksCorner = long.length * 2 > rows.length && long.every((row) => row.children.length === width + 1);
  if (dashes !== width && !lacksCorner) {
    const message = `this header has ${counted(width, "cell")} but the row of dashes has ${dashes}`;
    report.warn("table-header", placeOfNode(file, header), message, "Give both rows one cell for each column.");
  }
  if (lacksCorner) {
    reportCorner(placeOfNode(file, header), width, report);
    header.children.unshift(emptyCell(header));
    table.align?.unshift(null);
    return;
  }
  for (const row of long) {
    report.warn(
      "table-row",
      placeOfNode(file, row.children[width] ?? row),
      `this row has ${row.children.length} cells but the table's header has ${width}`,
      "Give the extra column a heading, or write `\\|` for a bar that is part of the text.",
    );
    while (header.children.length < row.children.length) {
      header.children.push(emptyCell(header));
      table.align?.push(null);
    }
  }
}

/** Reports tables whose rows do not match their header. */
export const tableShapes: Plugin = {
  mend({ tree, file }, { report }) {
    eachBlock(tree, (node) => {
      if (node.type === "table") checkTable(node, file, report);
    });
  },
};
