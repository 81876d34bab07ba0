import type { Element } from "hast";
import { s } from "hastscript";

export type Point = readonly [x: number, y: number];

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const short = (length: number): number => Math.round(length * 100) / 100;

export function drawing(className: string, width: number, height: number, children: Element[]): Element {
  return s("svg", { className, viewBox: `0 0 ${short(width)} ${short(height)}` }, children);
}

/** One path, with a stroke of the pen for each run of points. */
export function strokes(className: string, runs: readonly (readonly Point[])[]): Element {
  const d = runs.map((run) => `M${run.map((point) => point.map(short).join(" ")).join("L")}`).join("");
  return s("path", { className, d });
}

/** Text whose figures are centred on `y`. */
export function words(text: string, [x, y]: Point, textAnchor: "start" | "middle" | "end"): Element {
  return s("text", { x: short(x), y: short(y + 2.5), textAnchor }, text);
}

const DASHES = [undefined, "5 2.2", "0.1 2.2", "7 2.2 0.1 2.2", "2.4 2.4", "10 2.6", "5 2 0.1 2 0.1 2"];
const CIRCLE = "m-2.1 0a2.1 2.1 0 1 0 4.2 0a2.1 2.1 0 1 0-4.2 0z";
const SQUARE = "m-1.9-1.9h3.8v3.8h-3.8z";
const TRIANGLE = "m0-2.7l2.5 4.4h-5z";
const DIAMOND = "m0-2.8l2.6 2.8l-2.6 2.8l-2.6-2.8z";
/** Filled and open in turn. There is one more of these than of dashes, so 56 series differ. */
const MARKS = [CIRCLE, SQUARE, TRIANGLE, DIAMOND, SQUARE, CIRCLE, DIAMOND, TRIANGLE];

export function seriesLine(series: number, runs: readonly (readonly Point[])[]): Element {
  const line = strokes("series", runs);
  line.properties.strokeDashArray = DASHES[series % DASHES.length]?.split(" ");
  return line;
}

export function seriesMarks(series: number, points: readonly Point[]): Element {
  const d = points.map((point) => `M${point.map(short).join(" ")}${MARKS[series % MARKS.length]}`).join("");
  return s("path", { className: series % 2 ? "marks open" : "marks", d });
}

const HATCH_GAP = 3.2;
/** A shade from charts.css, and the slopes of the lines over it. */
const FILLS: readonly (readonly [shade: string, ...slopes: number[]])[] = [
  ["solid"],
  ["open", 1],
  ["grey"],
  ["open"],
  ["open", 1, -1],
  ["grey", -1],
  ["open", 0],
  ["grey", 0],
  ["open", -1],
  ["grey", 1, -1],
];

/** Drawn line by line, since Chromium may print an SVG pattern as a blurred picture. */
function hatching({ x, y, width, height }: Box, slope: number): Point[][] {
  const runs: Point[][] = [];
  const gap = slope === 0 ? HATCH_GAP * 0.7 : HATCH_GAP;
  const reach = slope === 0 ? 0 : width;
  const at = (across: number, up: number): Point => [slope < 0 ? x + width - across : x + across, y + height - up];
  for (let start = gap / 2 - reach; start < height; start += gap) {
    const [from, to] = slope === 0 ? [0, width] : [Math.max(0, -start), Math.min(width, height - start)];
    runs.push([from, to].map((across) => at(across, start + across * Math.abs(slope))));
  }
  return runs;
}

export function seriesBar(series: number, box: Box): Element[] {
  const [shade, ...slopes] = FILLS[series % FILLS.length] ?? ["solid"];
  const { x, y, width, height } = box;
  const bar = s("rect", {
    className: `bar ${shade}`,
    x: short(x),
    y: short(y),
    width: short(width),
    height: short(height),
  });
  const lines = slopes.flatMap((slope) => hatching(box, slope));
  return lines.length > 0 ? [bar, strokes("hatching", lines)] : [bar];
}
