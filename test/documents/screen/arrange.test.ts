import fc from "fast-check";
import { expect, test } from "vitest";
import { arrange, TYPE } from "../../../src/documents/screen/arrange.ts";
import { runs } from "../../support/sample.ts";

const room = { width: 1060, height: 700, gap: 9, widths: [120, 180, 240, 360, 520, 900] };
const card = (index, [width, height, spare = false, house = false]) => ({
  index,
  spare,
  house,
  topic: index % 3,
  heights: room.widths.map((each) => (each < width ? Number.POSITIVE_INFINITY : height)),
});
const sum = (numbers) => numbers.reduce((a, b) => a + b + room.gap, -room.gap);

test("every card is placed once within its panel, or is spare, or is said to be left off", () => {
  const shape = fc.tuple(fc.integer({ min: 100, max: 950 }), fc.integer({ min: 30, max: 680 }), fc.boolean());
  const holds = (shapes) => {
    const cards = shapes.map((each, at) => card(at, each));
    const { panels, leftOff } = arrange(cards, room);
    const placed = panels.flatMap(({ stacks }) => stacks.flatMap(({ pieces }) => pieces));
    expect(new Set([...placed, ...leftOff]).size).toBe(placed.length + leftOff.length);
    expect([...placed, ...leftOff]).toEqual(expect.arrayContaining(cards.filter(({ spare }) => !spare)));
    expect(panels.length).toBeLessThanOrEqual(4);
    for (const { size, stacks } of panels) {
      const scale = size / TYPE.measured;
      expect(size).toBeGreaterThanOrEqual(9);
      expect(sum(stacks.map(({ width }) => width)) * scale).toBeLessThanOrEqual(room.width + 0.01);
      for (const { pieces, width } of stacks) {
        const heights = pieces.map((piece) => piece.heights[room.widths.indexOf(width)]);
        expect(sum(heights) * scale).toBeLessThanOrEqual(room.height + 0.01);
      }
    }
  };
  fc.assert(fc.property(fc.array(shape, { maxLength: 12 }), holds), { seed: 5, numRuns: runs(12) });
});

test("when the screen is full, the base game's cards give way to the house rules'", () => {
  const cards = [false, false, false, true, true].map((house, at) => card(at, [900, 600, false, house]));
  expect(arrange(cards, room).leftOff).toEqual([cards[2]]);
});
