import { bookOf } from "../../../support/books.ts";

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

export function chart(shape, labels, series, more = {}) {
  return {
    type: "chart",
    shape,
    xLabel: "Result",
    yLabel: "Chance",
    unit: "percent",
    labels: labels.map(String),
    series: Object.entries(series).map(([label, make]) => ({
      label,
      values: Array.isArray(make) ? make : labels.map(make),
    })),
    ...more,
  };
}

/** A book in which each paragraph that reads CHART is the next of these nodes. */
export function bookWith(markdown, nodes) {
  const book = bookOf(markdown);
  const left = [...nodes];
  const fill = (parent) => {
    parent.children = parent.children.map((node) => {
      if (node.type === "paragraph" && node.children[0].value === "CHART") return left.shift();
      return node.children ? fill(node) : node;
    });
    return parent;
  };
  for (const { tree } of book.chapters.flatMap(({ passages }) => passages)) fill(tree);
  return book;
}

const bell = (middle, spread) => (x) => (40 / spread) * Math.exp(-(((x - middle) / spread) ** 2) / 2);
const average = { unit: "number", yLabel: "Average damage" };
const penalties = [0, 4, 6, 8, 10, 12, 14].map((penalty) => [
  penalty ? `Penalty −${penalty}` : "No power attack",
  (needed) => (Math.max(1, 21 - needed - penalty) / 20) * (4.5 + penalty),
]);
const METHODS = [
  "3d6 in order",
  "4d6, dropping the lowest, arranged to taste, with one reroll",
  "Best of two",
  "Points",
];

export const SAMPLES = [
  chart("lines", range(2, 20), Object.fromEntries(penalties), {
    ...average,
    xLabel: "Number needed",
    note: "A long sword.",
  }),
  chart("lines", range(1, 120), { Rerolled: bell(62, 11), Ordinary: (x) => (x > 90 ? null : bell(50, 14)(x)) }),
  chart("bars", range(3, 18), { Chance: bell(10.5, 3) }),
  chart("bars", range(2, 12), { "2d6": bell(7, 2.4), "With a bonus": bell(8, 2.4), "With a penalty": bell(6, 2) }),
  chart("bars", METHODS, { Mean: [10.5, 12.24, 12.18, 11] }, { unit: "number", yLabel: "Mean score" }),
  chart(
    "bars",
    ["Windmill", "Skirmish"],
    Object.fromEntries(range(1, 7).map((n) => [`AC ${n}`, [n * 0.7, n - 2.5]])),
    average,
  ),
  chart("bars", [0, ...range(8, 60)], { Chance: (x) => (x ? bell(30, 8)(x) : 12) }),
  chart("bars", range(1, 4), { Chance: [6.25, 18.75, 31.25, 43.75] }),
].map((sample, at) => ({ ...sample, caption: `Sample ${at + 1}` }));
