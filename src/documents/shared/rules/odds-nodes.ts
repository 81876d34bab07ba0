import type { Nodes, Paragraph, Table } from "mdast";
import type { WorkedOdds } from "../../../engine/analysis/odds/fence.ts";
import type { FigureColumn, Figures } from "../../../engine/analysis/odds/figures.ts";
import { depthNote } from "../../../engine/dice/cut-off.ts";
import { Fraction } from "../../../engine/dice/fraction.ts";
import { percent } from "../../../engine/formula/show.ts";
import type { Chart } from "../../../markdown/nodes.ts";
import { filledText, typeset } from "./figures.ts";
import { tableRow } from "./table-node.ts";

const HUNDRED = Fraction.of(100);
const LONGEST_FRACTION = 17;
const FEWEST_POINTS_ON_A_LINE = 6;
/** Marks a table that shares the caption of the chart above it. */
const OF_CHART = { hProperties: { dataOfChart: "" } };

function figureTexts({ unit, figures }: FigureColumn, { columns }: Figures, fractions: boolean): string[] {
  // All the chances of a table have as many places as each other.
  const whole = columns.every(
    (column) => column.unit !== "chance" || column.figures.every((figure) => figure.times(HUNDRED).bottom === 1n),
  );
  return figures.map((figure) => {
    if (unit === "result") return typeset(figure.toNumber());
    const isCertain = unit === "chance" && figure.bottom === 1n;
    const rounded = typeset(unit === "chance" ? percent(figure, whole || isCertain ? 0 : 1) : figure.toFixed(2));
    const exact = typeset(figure);
    return fractions && figure.bottom !== 1n && exact.length <= LONGEST_FRACTION ? `${exact} (${rounded})` : rounded;
  });
}

/** Whether a figure is the best of those that it is compared with: its row, or in a summary its column. */
function isBest({ best, as }: WorkedOdds, { columns }: Figures, column: FigureColumn, row: number): boolean {
  if (!best || column.unit === "result") return false;
  const isSummary = as === "summary" && columns.filter(({ unit }) => unit !== "result").length === 1;
  const rivals = isSummary ? column.figures : columns.flatMap(({ figures }) => figures[row] ?? []);
  return rivals.every((rival) => (column.figures[row] as Fraction).compare(rival) !== (best === "highest" ? -1 : 1));
}

function tableOf(odds: WorkedOdds, figures: Figures, data: Table["data"]): Table {
  const { corner, labels, columns } = figures;
  const texts = columns.map((column) => figureTexts(column, figures, odds.fractions));
  const rows = labels.map((label, row) =>
    tableRow(
      [typeset(label), ...texts.map((column) => column[row] ?? "")],
      [false, ...columns.map((column) => isBest(odds, figures, column, row))],
    ),
  );
  const align: Table["align"] = [
    labels.some((label) => /\p{L}{3}/u.test(label)) ? "left" : "center",
    ...columns.map(() => "right" as const),
  ];
  return {
    type: "table",
    align,
    data,
    children: [tableRow([corner, ...columns.map(({ label }) => typeset(label))]), ...rows],
  };
}

/** "Average" alone does not say of what, but the caption often does: "A fighter's average hit points, by level". */
function measureIn(caption: string | undefined, measure: string): string {
  const named = /\baverage ((?!of )\p{L}+(?: \p{L}+)??)(?=$|[,:]| (?:of|by|at|in|for|with|against|per|an?) )/iu.exec(
    caption ?? "",
  )?.[1];
  return measure === "Average" && named ? `${measure} ${named}` : measure;
}

function chartOf({ as }: WorkedOdds, { corner, measure, labels, columns }: Figures, data: Table["data"]): Chart {
  const drawn = columns.filter(({ unit }) => unit !== "result");
  const numbers = labels.map((label) => Number(label.replace(/^\+/, "")));
  const step = (numbers[1] ?? 0) - (numbers[0] ?? 0);
  const even =
    labels.length >= FEWEST_POINTS_ON_A_LINE && numbers.every((number, at) => number === (numbers[0] ?? 0) + at * step);
  const isHistogram = as === "exactly" && drawn.length === 1 && drawn[0]?.label === "Chance";
  const isChance = drawn[0]?.unit === "chance";
  return {
    type: "chart",
    shape: even && !isHistogram ? "lines" : "bars",
    ...data,
    xLabel: corner,
    yLabel: measureIn(data?.caption, measure),
    unit: isChance ? "percent" : "number",
    labels: labels.map((label) => typeset(label)),
    series: drawn.map(({ label, figures }) => ({
      label: typeset(label),
      values: figures.map((figure) => figure.toNumber() * (isChance ? 100 : 1)),
    })),
  };
}

export function oddsNodes(odds: WorkedOdds): Nodes[] {
  const { figures, sameIn, show, depth } = odds;
  const claim =
    sameIn === undefined
      ? []
      : [
          `These odds ${depth === undefined ? "were worked out exactly, and are" : "are"} the same${sameIn > 1 ? ` in all ${typeset(sameIn)} cases` : ""}.`,
        ];
  const notes = [...(odds.note ? [filledText(odds.note)] : claim), ...(depth === undefined ? [] : [depthNote(depth)])];
  const data = { caption: odds.caption && filledText(odds.caption), note: notes.join(" ") || undefined };
  if (!figures) {
    const remark: Paragraph = {
      type: "paragraph",
      children: [{ type: "emphasis", children: [{ type: "text", value: data.note ?? "" }] }],
    };
    return [remark];
  }
  return [
    ...(show === "table" ? [] : [chartOf(odds, figures, show === "both" ? { caption: data.caption } : data)]),
    ...(show === "chart" ? [] : [tableOf(odds, figures, show === "both" ? { note: data.note, ...OF_CHART } : data)]),
  ];
}
