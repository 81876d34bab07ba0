import type { Element } from "hast";
import type { Chart } from "../../../markdown/nodes.ts";
import { figureWriter, TYPE_SIZE, tickText, widest, widthOf } from "./lettering.ts";
import { numberOf, scaleOf, thinned, valuesOf } from "./scale.ts";
import { drawing, type Point, seriesBar, seriesLine, seriesMarks, strokes, words } from "./shapes.ts";

/** The axes of a line chart or a histogram, and where things stand between them. */
interface Frame {
  /** The levels, with their values. */
  readonly grid: Element[];
  readonly axes: Element[];
  readonly height: number;
  /** The distance between neighbouring labels. */
  readonly pitch: number;
  x(label: number): number;
  y(value: number): number;
}

const FEW_LABELS = 12;
const MOST_PLACES = 400;
const MARK_GAP = 34;

/** Where each label stands. A long run of results keeps its gaps, where a few chosen numbers stand side by side. */
export function placesOf(labels: readonly string[]): number[] {
  const numbers = labels.map(numberOf);
  const gap = numbers.slice(1).reduce((least, number, at) => Math.min(least, number - (numbers[at] ?? 0)), Infinity);
  const places = numbers.map((number) => Math.round((number - (numbers[0] ?? 0)) / gap));
  const keepsGaps = labels.length > FEW_LABELS && gap > 0 && (places.at(-1) ?? 0) <= MOST_PLACES;
  return keepsGaps ? places : labels.map((_, at) => at);
}

/** `inset` is the room at either end, in pitches. */
function frameOf(chart: Chart, width: number, tallness: number, inset: number): Frame {
  const { labels, unit } = chart;
  const { low, high, ticks } = scaleOf(valuesOf(chart));
  const places = placesOf(labels);
  const left = widest(ticks.map((tick) => tickText(tick, unit))) + 5;
  const margin = inset > 0 ? 1 : 5;
  const right = width - Math.max(margin, widthOf(labels.at(-1) ?? "") / 2);
  const top = TYPE_SIZE;
  const bottom = top + tallness;
  const pitch = (right - left - margin) / Math.max(1, (places.at(-1) ?? 0) + 2 * inset);
  const x = (label: number): number => left + margin + ((places[label] ?? 0) + inset) * pitch;
  const y = (value: number): number => bottom - ((value - low) / (high - low)) * tallness;
  const level = (value: number): Point[] => [left, width].map((edge) => [edge, y(value)]);
  const notch = (label: number, length: number): Point[] => [0, length].map((down) => [x(label), bottom + down]);
  const shown = thinned(labels, places, (widest(labels) + 3.5) / pitch);
  const notched = pitch >= 4 ? labels.map((_, at) => at) : shown;
  const axes = [
    strokes("axis", [level(0), ...notched.map((at) => notch(at, shown.includes(at) ? 3 : 1.5))]),
    ...shown.map((at) => words(labels[at] ?? "", [x(at), bottom + 8.5], "middle")),
  ];
  const values = ticks.map((tick) => words(tickText(tick, unit), [left - 4, y(tick)], "end"));
  return { grid: [strokes("grid", ticks.map(level)), ...values], axes, height: bottom + 15, pitch, x, y };
}

/** A missing value breaks the line. */
function runsOf(points: readonly (Point | undefined)[]): Point[][] {
  const runs: Point[][] = [];
  for (const [at, point] of points.entries()) {
    if (point && !points[at - 1]) runs.push([]);
    if (point) runs.at(-1)?.push(point);
  }
  return runs;
}

export function linePlot(chart: Chart, width: number): Element {
  const count = chart.series.length;
  const { grid, axes, height, pitch, x, y } = frameOf(chart, width, 82 + width * 0.06 + Math.min(count, 7) * 5, 0);
  const every = pitch * 2 > MARK_GAP && count <= 3 ? 1 : Math.ceil(MARK_GAP / pitch);
  const drawn = chart.series.map(({ values }, series) => {
    const points = values.map((value, at): Point | undefined => (value === null ? undefined : [x(at), y(value)]));
    // Each series marks different points, so that lines which run together can still be told apart.
    const turn = every >= count ? Math.floor((series * every) / count) : series % every;
    const isMarked = (at: number): boolean => at % every === turn || !(points[at - 1] || points[at + 1]);
    const marked = points.flatMap((point, at) => (point && isMarked(at) ? [point] : []));
    return { line: seriesLine(series, runsOf(points)), marks: seriesMarks(series, marked) };
  });
  return drawing("plot", width, height, [
    ...grid,
    ...axes,
    ...drawn.map(({ line }) => line),
    ...drawn.map(({ marks }) => marks),
  ]);
}

export function histogram(chart: Chart, width: number): Element {
  const { grid, axes, height, pitch, x, y } = frameOf(chart, width, 56 + width * 0.16, 0.5);
  const count = chart.series.length;
  const thickness = Math.min(28, (pitch * (pitch < 5 ? 0.6 : 0.76)) / count);
  const write = figureWriter(chart);
  const hasFigures = widest(valuesOf(chart).map(write)) <= (count > 1 ? thickness : pitch - 1);
  const bars = chart.series.flatMap(({ values }, series) =>
    values.flatMap((value, at) =>
      value === null ? [] : [{ value, series, left: x(at) + (series - count / 2) * thickness }],
    ),
  );
  return drawing("plot", width, height, [
    // Grid lines would strike through the figures, which do their job.
    ...(hasFigures ? [] : grid),
    ...axes,
    ...bars.flatMap(({ value, series, left }) =>
      seriesBar(series, { x: left, y: y(Math.max(0, value)), width: thickness, height: Math.abs(y(value) - y(0)) }),
    ),
    ...(hasFigures ? bars : []).map(({ value, left }) =>
      words(write(value), [left + thickness / 2, y(Math.max(0, value)) - 5], "middle"),
    ),
  ]);
}
