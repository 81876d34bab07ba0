import type { AlignType } from "mdast";
import { GM_CLOSE, GM_OPEN } from "../secrets/stretches.ts";
import { mentionsGm } from "../secrets/words.ts";
import type { Edit } from "../source-text.ts";
import type { TypedLine } from "../typed-lines.ts";

/** A table of another form, which is to be written with bars. */
export interface FoundTable {
  /** The indexes of its first and last lines. */
  readonly first: number;
  readonly last: number;
  readonly indent: number;
  readonly hasHeader: boolean;
  readonly align: readonly AlignType[];
  /** Each with the index of the line that it starts on. */
  readonly rows: readonly { readonly line: number; readonly cells: readonly string[] }[];
}

const DASHES = { left: ":--", right: "--:", center: ":-:", none: "---" };

/** The lines of one cell as a single line. Its paragraphs and items keep lines of their own on the page. */
export function cellOf(lines: readonly string[]): string {
  let [text, gap, closing] = ["", "", ""];
  let hasItems = false;
  for (const line of lines.map((each) => each.trim())) {
    const isBox = /^(?::::|!!! |\?\?\? )/.test(line);
    if (isBox && mentionsGm(line)) [text, closing] = [text + GM_OPEN, closing + GM_CLOSE];
    if (line === "" || isBox || /^(?:```|~~~)[\w ]*$/.test(line)) {
      gap = "<br>";
      continue;
    }
    const isItem: boolean =
      lines.length > 1 && /^(?:[-+*]|\d{1,3}[.)]) /.test(line) && (text === "" || gap !== " " || hasItems);
    hasItems ||= isItem;
    const words = (isItem ? line.replace(/^[-+*] +/, "• ") : line).replace(/^#{1,6} +(\p{L}.*)/u, "**$1**");
    text += (text === "" ? "" : isItem ? "<br>" : gap) + words.replace(/\\$/, "");
    gap = line.endsWith("\\") ? "<br>" : " ";
  }
  return text.replace(/(?<!\\)\|/g, "\\|") + closing;
}

/** One edit for each row, so that a message about a row gives the line on which it was typed. */
function pipeRows(table: FoundTable, lines: readonly TypedLine[]): Edit[] {
  const { first, last, rows, align, hasHeader } = table;
  const lead = (lines[first]?.lead ?? "") + " ".repeat(table.indent);
  const written = (cells: readonly string[]): string => `${lead}| ${cells.join(" | ")} |\n`;
  const dashes = written(align.map((side) => DASHES[side ?? "none"]));
  const startOf = (line: number): number => lines[line]?.start ?? (lines.at(-1)?.end as number);
  const opening = {
    start: startOf(first),
    end: startOf(rows[0]?.line ?? first),
    text: hasHeader ? "" : written(align.map(() => "")) + dashes,
  };
  return [
    opening,
    ...rows.map(({ line, cells }, at) => ({
      start: startOf(line),
      end: startOf(rows[at + 1]?.line ?? last + 1),
      text:
        written(cells) +
        (at === 0 && hasHeader ? dashes : "") +
        (at === rows.length - 1 && lines[last + 1]?.text ? `${lead}\n` : ""),
    })),
  ];
}

/** Finds the tables that have a line which passes `isSign`, and writes them with bars. */
export function tableEdits(
  lines: readonly TypedLine[],
  isSign: (line: TypedLine) => boolean,
  tableAt: (at: number) => FoundTable | undefined,
): Edit[] {
  const tables: FoundTable[] = [];
  lines.forEach((line, at) => {
    const done = tables.at(-1)?.last ?? -1;
    const table = at > done && isSign(line) ? tableAt(at) : undefined;
    if (!table || table.first <= done) return;
    // A line with no ">" goes on with a quotation's paragraph but not with its table, and would fall out of a secret.
    const next = lines[table.last + 1];
    if (!next?.text || next.depth >= line.depth) tables.push(table);
  });
  return tables.flatMap((table) => pipeRows(table, lines));
}
