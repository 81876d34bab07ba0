import type { Table, TableCell } from "mdast";
import type { Plugin } from "../plugin.ts";
import { eachBlock } from "../walk.ts";

interface Spread {
  readonly cell: TableCell;
  readonly row: number;
  readonly column: number;
  colSpan: number;
  rowSpan: number;
}

function joinCells(table: Table): void {
  const spreads: Spread[] = [];
  let above: Spread[] = [];
  table.children.forEach((line, row) => {
    const here: Spread[] = [];
    line.children = line.children.filter((cell, column) => {
      // The first row is printed as the table's head, which no cell can reach out of.
      const owner = cell.data?.joins === "left" ? here.at(-1) : cell.data?.joins && row > 1 ? above[column] : undefined;
      const spread = owner ?? { cell, row, column, colSpan: 1, rowSpan: 1 };
      here.push(spread);
      spread.colSpan = Math.max(spread.colSpan, column - spread.column + 1);
      spread.rowSpan = row - spread.row + 1;
      if (!owner) spreads.push(spread);
      else if (cell.children.length > 0)
        for (const node of [{ type: "text", value: " " } as const, ...cell.children]) owner.cell.children.push(node);
      return !owner;
    });
    above = here;
  });
  for (const { cell, column, colSpan, rowSpan } of spreads) {
    const hProperties = {
      align: table.align?.[column] ?? undefined,
      ...(colSpan > 1 && { colSpan }),
      ...(rowSpan > 1 && { rowSpan }),
    };
    cell.data = { hProperties };
  }
  // With alignments, every row would be padded to their number.
  table.align = null;
}

/** In Homebrewery's tables `||` widens the cell to its left, and `^|` joins a cell to the one above. */
export const brewSpans: Plugin = {
  mend({ tree }, { flavour }) {
    if (!flavour.curly) return;
    eachBlock(tree, (node) => {
      if (node.type === "table" && node.children.some((row) => row.children.some((cell) => cell.data?.joins)))
        joinCells(node);
    });
  },
};
