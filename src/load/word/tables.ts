import { JOINS } from "../../markdown/joined-cells.ts";
import { headsGmText } from "../../markdown/secrets/words.ts";
import { type Block, type Cell, type Paragraph, paragraphsIn, type Span, shown, type Table, textOf } from "./blocks.ts";
import { escaped, phraseOf, type References } from "./phrases.ts";

/** One place in a table's grid, with the cell that covers it. */
interface Slot {
  readonly cell: Cell;
  readonly joins?: keyof typeof JOINS;
}

const EMPTY: Slot = { cell: { blocks: [], colSpan: 1, rowSpan: 1 } };

const spansIn = ({ blocks }: Cell): Span[] => paragraphsIn(blocks).flatMap(({ spans }) => spans);
const wordsIn = (cell: Cell): string => textOf(spansIn(cell)).trim();

function gridOf({ rows }: Table): Slot[][] {
  const grid: (Slot | undefined)[][] = rows.map(() => []);
  rows.forEach((cells, row) => {
    let column = 0;
    for (const cell of cells) {
      while (grid[row]?.[column]) column++;
      grid.slice(row, row + cell.rowSpan).forEach((line, down) => {
        for (let across = 0; across < cell.colSpan; across++)
          line[column + across] = { cell, joins: down > 0 ? "above" : across > 0 ? "left" : undefined };
      });
    }
  });
  const width = grid.reduce((most, line) => Math.max(most, line.length), 0);
  return grid.map((line) => Array.from({ length: width }, (_, at) => line[at] ?? EMPTY));
}

function isBold(cell: Cell): boolean {
  return shown(spansIn(cell)).every((span) => span.isBold) && wordsIn(cell) !== "";
}

/** Few writers mark a header row. The first is one, unless it starts with a figure or is a label with its value. */
function hasHeader({ hasHeader: isMarked, rows: [first = [], second] }: Table): boolean {
  const filled = first.filter((cell) => wordsIn(cell) !== "");
  if (filled.some((cell) => headsGmText(wordsIn(cell)))) return true;
  if (!second) return false;
  if (isMarked || filled.every(isBold)) return true;
  const [corner] = first;
  return !corner || !(isBold(corner) || /^\d+(?:\s*[-–]\s*\d+)?\.?$|:$/.test(wordsIn(corner)));
}

/** A first row that is one cell across the whole table is its title. */
export function withTitleRow(table: Table): Table {
  const [[only, other] = [], ...rows] = table.rows;
  const isPlain =
    only && spansIn(only).every(({ isSecret, node }) => !isSecret && !/image|note/.test(node?.type ?? ""));
  if (!isPlain || other || only.colSpan < 2 || only.rowSpan > 1 || rows.length === 0 || table.caption) return table;
  const caption = paragraphsIn(only.blocks)
    .map(({ spans }) => textOf(spans))
    .join(" ")
    .trim();
  return caption.length > 100 ? table : { ...table, rows, caption, hasHeader: false };
}

/** The blocks of a table that only lays out the page, as one that holds other tables does. Undefined for a real table. */
export function unrolled(table: Table): Block[] | undefined {
  const cells = table.rows.flat();
  const holdsTable = cells.some(({ blocks }) => blocks.some(({ type }) => type === "table"));
  const isColumns = table.rows.length === 1 && cells.some(({ blocks }) => blocks.length > 2);
  if (!holdsTable && !isColumns) return undefined;
  const grid = gridOf(table);
  const isForGm = (_: Slot, at: number): boolean => headsGmText(wordsIn((grid[0]?.[at] ?? EMPTY).cell));
  const secrets = new Set(grid.flatMap((line) => line.filter(isForGm)).map(({ cell }) => cell));
  return cells.flatMap((cell) =>
    cell.blocks.map((block) => (table.isSecret || secrets.has(cell) ? { ...block, isSecret: true } : block)),
  );
}

function cellText(cell: Cell, isHeader: boolean, references: References): string {
  let isSecret = false;
  const lineOf = ({ spans, item, isMarked }: Paragraph): Span[] => {
    // A marker with no words after it speaks of the rest of the cell.
    isSecret ||= Boolean(isMarked) && shown(spans).length === 0;
    if (shown(spans).length === 0) return [...spans];
    const label = item
      ? [{ text: `${item.label === "-" ? "•" : item.label} `, isSecret: spans.every((span) => span.isSecret) }]
      : [];
    return [...label, ...spans, { text: "\n", isSecret: shown(spans).at(-1)?.isSecret }].map((span: Span) => ({
      ...span,
      isBold: span.isBold && !isHeader,
      isSecret: span.isSecret || isSecret,
    }));
  };
  return phraseOf(paragraphsIn(cell.blocks).flatMap(lineOf), references);
}

export function tableText(table: Table, references: References): string {
  const grid = gridOf(table);
  const isHeaded = hasHeader(table);
  const rows = grid.map((line, row) =>
    line.map(({ cell, joins }) => {
      // "GM only" is known only in plain words, and must stand over each of its columns.
      if (row === 0 && headsGmText(wordsIn(cell)))
        return (joins ? JOINS[joins] : "") + escaped(wordsIn(cell).replace(/\s+/g, " "));
      return joins ? JOINS[joins] : cellText(cell, isHeaded && row === 0, references);
    }),
  );
  const columns = grid[0] ?? [];
  const [header = [], ...body] = isHeaded ? rows : [columns.map(() => ""), ...rows];
  const lines = [header, columns.map(() => "---"), ...body].map((cells) => `| ${cells.join(" | ")} |`);
  return (table.caption ? `Table: ${escaped(table.caption.replace(/\s+/g, " "))}\n\n` : "") + lines.join("\n");
}
