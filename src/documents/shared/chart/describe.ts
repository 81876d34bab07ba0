import type { Chart } from "../../../markdown/nodes.ts";
import { figureWriter } from "./lettering.ts";

const MOST_READ_OUT = 12;

/** What a screen reader says in place of the drawing: every figure of a short series, or the course of a long one. */
export function describeChart(chart: Chart, kind: string): string {
  const { xLabel, yLabel, labels } = chart;
  const write = figureWriter(chart);
  const sentences = chart.series.map(({ label, values }) => {
    const points = values.flatMap((value, at) => (value === null ? [] : [{ value, at }]));
    const sorted = points.toSorted((a, b) => a.value - b.value);
    const say = (point?: { value: number; at: number }): string =>
      point ? `${write(point.value)} for ${labels[point.at]}` : "";
    if (points.length <= MOST_READ_OUT) return `${label}: ${points.map(say).join("; ") || "no figures"}.`;
    const course = `from ${say(points[0])} to ${say(points.at(-1))}`;
    return `${label}: ${course}; lowest ${say(sorted[0])}; highest ${say(sorted.at(-1))}.`;
  });
  const subject = [yLabel, xLabel].filter((label) => label !== "").join(" by ");
  return [subject ? `${kind}: ${subject}.` : `${kind}.`, ...sentences].join(" ");
}
