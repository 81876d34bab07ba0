import type { Table, TableCell } from "mdast";
import type { Plugin } from "./plugin.ts";
import { eachBlock } from "./walk.ts";

/** Put in a cell of a table that was made from another form, where the cell is part of its neighbour. */
export const JOINS = { left: "<!--(-->", above: "<!--^-->" } as const;

const has = ({ children: [first] }: TableCell, mark: string): boolean => first?.type === "html" && first.value === mark;

function join(table: Table): void {
  const spans = new Map<TableCell, { row: number; column: number }>();
  let above: TableCell[] = [];
  table.children.forEach((line, row) => {
    const owners: TableCell[] = [];
    line.children = line.children.filter((cell, column) => {
      // The first row is printed as the table's head, which no cell can reach out of.
      const owner =
        (has(cell, JOINS.left) ? owners.at(-1) : has(cell, JOINS.above) && row > 1 && above[column]) || cell;
      const start = spans.get(owner) ?? { row, column };
      spans.set(owner, start);
      owners.push(owner);
      const [colSpan, rowSpan] = [column - start.column + 1, row - start.row + 1];
      const align = table.align?.[start.column] ?? undefined;
      owner.data = {
        ...owner.data,
        hProperties: { align, ...(colSpan > 1 && { colSpan }), ...(rowSpan > 1 && { rowSpan }) },
      };
      return owner === cell;
    });
    above = owners;
  });
  // With alignments, every row would be padded to their number.
  table.align = null;
}

/** Merges the cells of Word's tables and Pandoc's. It comes late, as the GM's columns are found by counting cells. */
export const joinedCells: Plugin = {
  mend({ tree }, { source }) {
    const marks = Object.values(JOINS);
    if (!marks.some((mark) => source.text.includes(mark))) return;
    const isJoined = (cell: TableCell): boolean => marks.some((mark) => has(cell, mark));
    eachBlock(tree, (node) => {
      if (node.type === "table" && node.children.some((row) => row.children.some(isJoined))) join(node);
    });
  },
};
