import type { Table, TableCell } from "mdast";
import type { Plugin } from "./plugin.ts";
import { eachBlock } from "./walk.ts";

/** Put in a cell of a table that was made from another form, where the cell is part of its neighbour. */
export const JOINS = { left: "<!--(-->", above: "<!--^-->" } as const;

/** Homebrewery's `||` and `^|` are read with the table. */
function joinOf({ data, children: [first] }: TableCell): "left" | "above" | undefined {
  const mark = first?.type === "html" ? first.value : undefined;
  return data?.joins ?? (mark === JOINS.left ? "left" : mark === JOINS.above ? "above" : undefined);
}

function join(table: Table): void {
  const spans = new Map<TableCell, { row: number; column: number }>();
  let above: TableCell[] = [];
  table.children.forEach((line, row) => {
    const owners: TableCell[] = [];
    line.children = line.children.filter((cell, column) => {
      // The first row is printed as the table's head, which no cell can reach out of.
      const owner =
        (joinOf(cell) === "left" ? owners.at(-1) : joinOf(cell) === "above" && row > 1 && above[column]) || cell;
      const start = spans.get(owner) ?? { row, column };
      spans.set(owner, start);
      owners.push(owner);
      const [colSpan, rowSpan] = [column - start.column + 1, row - start.row + 1];
      const align = table.align?.[start.column] ?? undefined;
      owner.data = {
        ...owner.data,
        hProperties: { align, ...(colSpan > 1 && { colSpan }), ...(rowSpan > 1 && { rowSpan }) },
      };
      if (owner !== cell && cell.data?.joins && cell.children.length > 0)
        owner.children.push({ type: "text", value: " " }, ...cell.children);
      return owner === cell;
    });
    above = owners;
  });
  // With alignments, every row would be padded to their number.
  table.align = null;
}

/** Merges the cells of Homebrewery's tables, Word's and Pandoc's. It comes late, as the GM's columns are found by counting cells. */
export const joinedCells: Plugin = {
  mend({ tree }) {
    eachBlock(tree, (node) => {
      if (node.type === "table" && node.children.some((row) => row.children.some(joinOf))) join(node);
    });
  },
};
