import fc from "fast-check";
import { expect, test } from "vitest";
import { figureWriter } from "../../../../src/documents/shared/chart/lettering.ts";
import { placesOf } from "../../../../src/documents/shared/chart/plot.ts";
import { scaleOf, thinned } from "../../../../src/documents/shared/chart/scale.ts";
import { chart, range } from "./samples.ts";

test.each([
  [[12.5], [0, 5, 10, 15]],
  [[100.00000000000001], [0, 20, 40, 60, 80, 100]],
  [[0.3], [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3]],
  [
    [-3, 7],
    [-4, -2, 0, 2, 4, 6, 8],
  ],
  [[0], [0, 0.2, 0.4, 0.6, 0.8, 1]],
])("the ticks for %j are %j", (values, ticks) => {
  expect(scaleOf(values).ticks).toEqual(ticks);
});

test("a scale holds zero and every value, in a few steps", () => {
  const values = fc.array(fc.integer({ min: -1e7, max: 1e7 }).map((whole) => whole / 1000));
  const holds = fc.property(values, (list) => {
    const { low, high, ticks } = scaleOf(list);
    return list.every((value) => low <= value && value <= high) && ticks.includes(0) && ticks.length <= 7;
  });
  fc.assert(holds, { seed: 1 });
});

test.each([
  [range(3, 6), 0.9, [3, 4, 5, 6]],
  [range(1, 20), 3, [1, 5, 10, 15, 20]],
  [range(3, 18), 1.5, [4, 6, 8, 10, 12, 14, 16, 18]],
  [range(-5, 5).reverse(), 4, [5, 0, -5]],
  [[0, ...range(8, 30)], 6, [0, 10, 20, 30]],
  [[1, 2, 4, 8, 16], 2, [1, 4, 16]],
])("crowded labels thin to round ones: case %#", (numbers, crowding, kept) => {
  const labels = numbers.map((number) => String(number).replace("-", "−"));
  expect(thinned(labels, placesOf(labels), crowding).map((at) => numbers[at])).toEqual(kept);
});

test("a slim chance is not written as none, nor a near certainty as certain", () => {
  const values = [0, 0.01, 50, 99.99, 100];
  const write = figureWriter(chart("bars", range(1, 5), { Chance: values }));
  expect(values.map(write)).toEqual(["0%", "<0.1%", "50.0%", ">99.9%", "100%"]);
});
