import type { Chart } from "../../../markdown/nodes.ts";
import { valuesOf } from "./scale.ts";

/** In points, as are all of a chart's lengths. charts.css sets the same size. */
export const TYPE_SIZE = 8.25;

/** A generous guess, since the drawing is made before any font is loaded. */
export function widthOf(text: string): number {
  const ems = (letter: string): number => (/[ .,:'iljtfr]/.test(letter) ? 0.3 : /[%mwMW]/.test(letter) ? 0.8 : 0.52);
  return [...text].reduce((sum, letter) => sum + ems(letter), 0) * TYPE_SIZE;
}

export function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
}

function written(value: number, unit: Chart["unit"], digits: Intl.NumberFormatOptions): string {
  return value.toLocaleString("en", digits).replace("-", "−") + (unit === "percent" ? "%" : "");
}

export function tickText(value: number, unit: Chart["unit"]): string {
  return written(value, unit, { maximumSignificantDigits: 6 });
}

/** Writes a chart's values, all to as many places as each other. */
export function figureWriter(chart: Chart): (value: number) => string {
  const isWhole = valuesOf(chart).every((value) => Math.abs(value - Math.round(value)) < 1e-9);
  const places = isWhole ? 0 : chart.unit === "percent" ? 1 : 2;
  const write = (value: number): string =>
    written(value, chart.unit, { minimumFractionDigits: places, maximumFractionDigits: places });
  // What can happen must not read as impossible, nor what can fail as certain.
  return (value) => {
    if (chart.unit !== "percent" || isWhole) return write(value);
    if (value === 0 || value === 100) return `${value}%`;
    if (value > 0 && value < 0.05) return `<${write(0.1)}`;
    return value >= 99.95 && value < 100 ? `>${write(99.9)}` : write(value);
  };
}
