import type { Element } from "hast";
import { h } from "hastscript";
import type { Chart } from "../../../markdown/nodes.ts";
import { describeChart } from "./describe.ts";
import { widest } from "./lettering.ts";
import { histogram, linePlot, placesOf } from "./plot.ts";
import { barRows } from "./rows.ts";
import { numberOf } from "./scale.ts";
import { drawing, seriesBar, seriesLine, seriesMarks } from "./shapes.ts";

type Form = "lines" | "histogram" | "rows";

/** In points: a column of a full-size page, and a digest page. charts.css shows the one that suits. */
const WIDTHS = { "in-column": 236, "in-page": 324 };
/** More bars than this are too thin to show their hatching. */
const MOST_GROUPED_BARS = 48;

function formOf({ shape, labels, series }: Chart): Form {
  if (shape === "lines") return "lines";
  if (labels.some((label) => Number.isNaN(numberOf(label)))) return "rows";
  const bars = ((placesOf(labels).at(-1) ?? 0) + 1) * series.length;
  return series.length > 1 && bars > MOST_GROUPED_BARS ? "lines" : "histogram";
}

function swatch(form: Form, series: number): Element {
  if (form !== "lines") return drawing("swatch", 13, 8, seriesBar(series, { x: 0.5, y: 0.5, width: 12, height: 7 }));
  return drawing("swatch", 30, 8, [
    seriesLine(series, [[0.5, 29.5].map((x) => [x, 4])]),
    seriesMarks(series, [[15, 4]]),
  ]);
}

/** A lone series needs no key. Its name goes with the measure, unless the two say the same. */
function measureOf({ yLabel, series }: Chart): string {
  const name = series.length === 1 ? (series[0]?.label ?? "") : "";
  if (yLabel.toLowerCase().includes(name.toLowerCase())) return yLabel;
  return name.toLowerCase().includes(yLabel.toLowerCase()) ? name : `${yLabel}: ${name}`;
}

/** In as few rows as will fit, and those as even as may be. */
function keyOf({ series }: Chart, form: Form, width: number): Element {
  const entry = widest(series.map(({ label }) => label)) + (form === "lines" ? 40 : 23);
  const rows = Math.ceil(series.length / Math.max(1, Math.floor(width / entry)));
  const entries = series.map(({ label }, at) => h("span", swatch(form, at), h("span", label)));
  return h("div.chart-key", { style: `--entries:${Math.ceil(series.length / rows)}` }, entries);
}

/** The chart without its caption, as one picture with a text alternative. */
export function drawChart(chart: Chart): Element {
  const form = formOf(chart);
  const draw = { lines: linePlot, histogram, rows: barRows }[form];
  const ariaLabel = describeChart(chart, form === "lines" ? "Line chart" : "Bar chart");
  const drawings = Object.entries(WIDTHS).map(([className, width]) =>
    h("div", { className }, [
      h("div", draw(chart, width)),
      form === "rows" ? undefined : h("div.chart-across", chart.xLabel),
      chart.series.length > 1 ? keyOf(chart, form, width) : undefined,
    ]),
  );
  return h("div.chart-picture", { role: "img", ariaLabel }, h("div.chart-measure", measureOf(chart)), drawings);
}
