import { visit } from "unist-util-visit";
import { expect, test } from "vitest";
import { Report } from "../../../../src/diagnostics/report.ts";
import { bookletViewOf } from "../../../../src/documents/booklet/view.ts";
import { tableRow } from "../../../../src/documents/shared/rules/table-node.ts";
import { bookWith, chart, range, SAMPLES } from "./samples.ts";

const set = (markdown, nodes, edition = "players") => bookletViewOf(bookWith(markdown, nodes), edition, new Report());
const htmlOf = (markdown, ...nodes) => set(markdown, nodes).chapters[0].html;
const firstPlot = (node) => htmlOf("CHART", node).match(/<svg class="plot".*?<\/svg>/)[0];
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

test("bars are as long as their values", () => {
  const upright = all(firstPlot(chart("bars", [1, 2], { Chance: [10, 40] })), /<rect[^>]* height="(.*?)"/g);
  const lying = all(htmlOf("CHART", chart("bars", ["a", "b"], { Chance: [10, 40] })), /<rect[^>]* width="(.*?)"/g);
  expect(upright[1] / upright[0]).toBeCloseTo(4);
  expect(lying[1] / lying[0]).toBeCloseTo(4);
});

test("a line meets the grid at its values, and breaks at a missing one", () => {
  const plot = firstPlot(chart("lines", range(1, 5), { Chance: [0, 20, null, 40, 60] }));
  const levels = all(plot.match(/"grid" d="(.*?)"/)[1], /M\S+ ([\d.]+)/g);
  const line = plot.match(/"series" d="(.*?)"/)[1];
  expect(all(line, / ([\d.]+)/g)).toEqual([0, 2, 4, 6].map((tick) => levels[tick]));
  expect(all(line, /([ML])/g).join("")).toBe("MLML");
});

test("seven lines have seven dash patterns", () => {
  expect(new Set(all(firstPlot(SAMPLES[0]), /"series" d=".*?"(.*?)>/g)).size).toBe(7);
});

test.each([
  ["no values", chart("lines", range(1, 3), { Chance: [null, null, null] })],
  ["one label", chart("bars", [7], { Chance: [100] })],
  ["only zeros", chart("bars", ["a"], { Chance: [0] })],
  ["no labels", chart("bars", [], {})],
  ["like labels", chart("bars", new Array(40).fill(1), { Chance: () => 1 })],
])("a chart with %s has no broken figure", (_, node) => {
  expect(htmlOf("CHART", node)).not.toMatch(/NaN|Infinity|undefined/);
});

test.each(["CHART", "<b>Raw</b>\n\nCHART"])("a chart's words stay text in %j", (markdown) => {
  const text = "</svg><b>&";
  const more = { caption: text, note: text, xLabel: text, yLabel: text };
  const html = htmlOf(markdown, chart("lines", [text], { [text]: [1], b: [2] }, more)).replace(/aria-label=".*?"/, "");
  expect(html).not.toContain(text);
  expect(html).toContain("&#x3C;/svg>&#x3C;b>&#x26;");
});

test("typed HTML can make neither a drawing nor a chart", () => {
  const html = htmlOf('<figure data-chart="0"><svg><path d="M0 0"/></svg></figure>\n\n<chart></chart>');
  expect(html).not.toMatch(/<(svg|path|chart)|class="chart/);
});

test("captioned charts are numbered in each edition, and the players' has no secret one", () => {
  const markdown = "# A\n\nCHART\n\n> [!gm]\n>\n> CHART\n\n# B\n\nCHART\n\nCHART";
  const nodes = [SAMPLES[0], SAMPLES[1], { ...SAMPLES[2], caption: undefined }, SAMPLES[3]];
  const listed = (edition) =>
    set(markdown, nodes, edition).chapters.flatMap(({ html }) =>
      all(html, /Figure (.*?)<\/p>/g).map((text) => text.replace("</span>", "")),
    );
  expect(listed("players")).toEqual(["1 Sample 1", "2 Sample 4"]);
  expect(listed("gm")).toEqual(["1 Sample 1", "2 Sample 2", "3 Sample 4"]);
});

test("the best figure of a generated table is marked, and typed bold is not", () => {
  const table = { type: "table", children: [tableRow(["a", "b"]), tableRow(["1", "2"], [false, true])] };
  const fence = { start: { line: 5, column: 1 }, end: { line: 9, column: 4 } };
  visit(table, (part) => void Object.assign(part, { position: fence }));
  expect(all(htmlOf("| **a** |\n| - |\n| **9** |\n\nCHART", table), /<strong data-best="">(.*?)</g)).toEqual(["2"]);
});
