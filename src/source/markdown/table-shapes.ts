import type { Paragraph, Table, TableCell, TableRow } from "mdast";
import { visit } from "unist-util-visit";
import { lineText, type Place, type SourceFile } from "../../diagnostics/place.ts";
import type { Report } from "../../diagnostics/report.ts";
import { counted } from "../../diagnostics/words.ts";
import { type Passage, placeOfNode } from "./nodes.ts";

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
  if (!header) return;
  const width = header.children.length;
  for (const row of rows) {
    while (row.children.length > width && row.children.at(-1)?.children.length === 0) row.children.pop();
  }
  const long = rows.filter((row) => row.children.length > width);
  if (long.length === 0) return;

  if (long.length * 2 > rows.length && long.every((row) => row.children.length === width + 1)) {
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

function cellsOf(line: string): string[] {
  return line
    .replace(/^[\s>]*\|?/, "")
    .replace(/(?<!\\)\|$/, "")
    .split(/(?<!\\)\|/);
}

/** When the header and the row of dashes differ in length, GFM sees no table at all. */
function checkParagraph({ position }: Paragraph, file: SourceFile, report: Report): void {
  if (!position) return;
  for (let line = position.start.line; line < position.end.line; line++) {
    const below = lineText({ file, line: line + 1, column: 1 });
    const dashes = below.includes("|") ? cellsOf(below) : [];
    if (dashes.length === 0 || !dashes.every((cell) => /^:?-+:?$/.test(cell.trim()))) continue;
    const header = lineText({ file, line, column: 1 });
    const place = { file, line, column: 1, length: header.length };
    const width = cellsOf(header).length;
    const firstRow = line + 2 <= position.end.line ? cellsOf(lineText({ file, line: line + 2, column: 1 })) : dashes;
    if (dashes.length === width + 1 && firstRow.length !== width) reportCorner(place, width, report);
    else if (dashes.length !== width) {
      report.warn(
        "table-header",
        place,
        `this header has ${counted(width, "cell")} but the row of dashes has ${dashes.length}, so the table is read as plain text`,
        "Give both rows one cell for each column.",
      );
    }
    return;
  }
}

/** Reports tables whose rows do not match their header. */
export function tableShapes({ tree, file }: Passage, report: Report): void {
  visit(tree, (node) => {
    if (node.type === "table") checkTable(node, file, report);
    else if (node.type === "paragraph") checkParagraph(node, file, report);
    else return undefined;
    return "skip";
  });
}
