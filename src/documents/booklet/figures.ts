import { h } from "hastscript";
import { SKIP, visit } from "unist-util-visit";
import { drawChart } from "../chart/draw.ts";
import type { Prose } from "../html/prose.ts";
import { withApostrophes } from "../html/quotes.ts";
import { type Anchors, newId } from "./anchors.ts";

export interface SetFigure {
  readonly id: string;
  readonly number: number;
  readonly title: string;
}

/** Draws each chart with its caption and note. One with a caption is numbered and added to `figures`. */
export function setFigures({ tree }: Prose, anchors: Anchors, figures: SetFigure[]): void {
  visit(tree, { tagName: "figure" }, (figure) => {
    const chart = figure.data?.chart;
    if (!chart) return undefined;
    const { caption, note } = chart;
    const id = newId(anchors);
    if (caption) figures.push({ id, number: figures.length + 1, title: withApostrophes(caption) });
    // A caption that brings its own number is not given a second.
    const number = /^figure\s+\d/i.test(caption ?? "") ? [] : [h("span.table-number", `Figure ${figures.length}`), " "];
    const drawn = h(
      "div.chart",
      { id },
      caption ? h("p.chart-caption", ...number, caption) : undefined,
      drawChart(chart),
      note ? h("p.table-note", note) : undefined,
    );
    // Only the picture is tagged as a figure: a <figure> around it would be a second one, with no text alternative.
    Object.assign(figure, drawn);
    return SKIP;
  });
}
