/** Rows of cells as lines, with each column padded to one width. */
export function inColumns(
  rows: readonly (readonly string[])[],
  atRight: (column: number) => boolean = () => false,
): string[] {
  const widths = (rows[0] ?? []).map((_, at) => rows.reduce((width, row) => Math.max(width, row[at]?.length ?? 0), 0));
  const padded = (cell: string, at: number): string =>
    atRight(at) ? cell.padStart(widths[at] ?? 0) : cell.padEnd(widths[at] ?? 0);
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}
