import type { Nodes, Paragraph, PhrasingContent, Table, TableRow } from "mdast";
import type { Fact, WorkedExample } from "../../analysis/examples.ts";
import type { Worked } from "../../analysis/exhibits.ts";
import type { Filled } from "../../analysis/live.ts";
import type { WorkedTable } from "../../analysis/tables.ts";
import { Report } from "../../diagnostics/report.ts";
import { show } from "../../formula/show.ts";
import { isNothing, type Value } from "../../formula/value.ts";
import type { Callout } from "../../source/markdown/nodes.ts";
import { parseMarkdown } from "../../source/markdown/parse.ts";
import { filledText, isLarge, typeset, typesetCell } from "./figures.ts";

const SHORT_CELL = 9;

const text = (value: string): PhrasingContent => ({ type: "text", value });

function tableNode({ columns, rows, keys, caption, note }: WorkedTable): Table {
  const cellsOf = (at: number): Value[] => rows.map((row) => row[at] as Value);
  const grouped = columns.map((_, at) => cellsOf(at).some(isLarge));
  const row = (cells: readonly string[]): TableRow => ({
    type: "tableRow",
    children: cells.map((cell) => ({ type: "tableCell", children: [text(cell)] })),
  });
  const align = columns.map((_, at) => {
    const cells = cellsOf(at).filter((value) => !isNothing(value));
    const lengths = cells.map((value) => show(value).length);
    // Figures of unlike lengths line up at the right; short ones sit best under the middle of their heading.
    if (cells.every((value) => typeof value === "number") && Math.max(...lengths) > 3) return "right";
    const words = cells.some((value) => typeof value !== "boolean" && /\p{L}{3}/u.test(show(value)));
    return words && (at < keys || lengths.some((length) => length > SHORT_CELL)) ? "left" : "center";
  });
  return {
    type: "table",
    align,
    data: { caption: caption && filledText(caption), note: note && filledText(note) },
    children: [
      row(columns.map(({ label }) => typeset(label))),
      ...rows.map((cells) =>
        row(cells.map((cell, at) => typesetCell(cell, columns[at]?.format, grouped[at] ?? false))),
      ),
    ],
  };
}

/** The words are the writer's Markdown. The values are not, so their signs are escaped. */
function proseOf(filled: Filled): Callout["children"] {
  const escaped = filled.map((part) =>
    typeof part === "string" ? part : typeset(part.value).replace(/[!-/:-@[-`{-~]/g, "\\$&"),
  );
  return parseMarkdown({ path: "", text: escaped.join("") }, new Report()).tree.children as Callout["children"];
}

function factLine(lead: string, facts: readonly string[]): Paragraph[] {
  if (facts.length === 0) return [];
  return [
    { type: "paragraph", children: [{ type: "strong", children: [text(`${lead}:`)] }, text(` ${facts.join("; ")}.`)] },
  ];
}

function exampleNode({ title, text: words, given, dice, results }: WorkedExample): Callout {
  const stated = ({ label, value, format }: Fact): string => `${label} ${typeset(value, format)}`;
  const children = words
    ? proseOf(words)
    : [
        ...factLine("Given", given.map(stated)),
        ...factLine("Dice", dice.length > 0 ? [dice.join(", ")] : []),
        ...factLine(
          "Result",
          results.flatMap((fact) => (fact ? stated(fact) : [])),
        ),
      ];
  return { type: "callout", kind: "example", title, children };
}

export function workedNode(worked: Worked): Nodes {
  switch (worked.kind) {
    case "value":
      return text(typeset(worked.value));
    case "table":
      return tableNode(worked.table);
    case "example":
      return exampleNode(worked.example);
  }
}
