import { h } from "hastscript";
import { drawChart } from "../shared/chart/draw.ts";
import { eachNamed, SKIP } from "../shared/html/elements.ts";
import type { Prose } from "../shared/html/prose.ts";

/** Draws each chart with its caption and note. Those with captions are numbered on from `before`; gives the last number. */
export function setFigures({ tree }: Prose, before: number, word = "Figure"): number {
  let count = before;
  eachNamed(tree, "figure", (figure) => {
    const chart = figure.data?.chart;
    if (!chart) return undefined;
    const { caption, note } = chart;
    if (caption) count += 1;
    // A caption that brings its own number is not given a second.
    const number = /^figure\s+\d/i.test(caption ?? "") ? [] : [h("span.table-number", `${word} ${count}`), " "];
    const drawn = h(
      "div.chart",
      caption ? h("p.chart-caption", ...number, caption) : undefined,
      drawChart(chart),
      note ? h("p.table-note", note) : undefined,
    );
    // Only the picture is tagged as a figure: a <figure> around it would be a second one, with no text alternative.
    Object.assign(figure, drawn);
    return SKIP;
  });
  return count;
}
