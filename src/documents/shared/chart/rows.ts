import type { Element } from "hast";
import { h } from "hastscript";
import type { Chart } from "../../../markdown/nodes.ts";
import { figureWriter, widest } from "./lettering.ts";
import { extentOf, valuesOf } from "./scale.ts";
import { drawing, seriesBar, strokes, words } from "./shapes.ts";

const WIDEST_NAMES = 0.42;
const PADDING = 2.5;

/** Bars that lie beside their names, each with its figure. The names are HTML, so that the browser wraps them. */
export function barRows(chart: Chart, width: number): Element[] {
  const values = valuesOf(chart);
  const write = figureWriter(chart);
  const names = Math.min(width * WIDEST_NAMES, widest(chart.labels) + 8);
  const [low, high] = extentOf(values);
  const length = width - names - widest(values.map(write)) - 5;
  const x = (value: number): number => 0.5 + ((value - low) / (high - low)) * length;
  const thickness = chart.series.length > 1 ? 8.5 : 9.5;
  const height = chart.series.length * thickness + 2 * PADDING;
  return chart.labels.map((label, at) => {
    const bars = chart.series.flatMap(({ values }, series) => {
      const value = values[at] ?? null;
      const y = PADDING + series * thickness;
      const figure = words(
        value === null ? "—" : write(value),
        [x(Math.max(0, value ?? 0)) + 3, y + thickness / 2],
        "start",
      );
      if (value === null) return [figure];
      const box = { x: x(Math.min(0, value)), y, width: Math.abs(x(value) - x(0)), height: thickness };
      return [...seriesBar(series, box), figure];
    });
    const zero = low < 0 ? [strokes("axis", [[0, height].map((y) => [x(0), y])])] : [];
    return h("div.chart-row", { style: `--names:${((100 * names) / width).toFixed(2)}%` }, [
      h("span.chart-name", label),
      drawing("plot", width - names, height, [...zero, ...bars]),
    ]);
  });
}
