import fc from "fast-check";
import { expect, test } from "vitest";
import { drawable, fitText, LEADING, PADDING, SMALLEST_SIZE } from "../../../../src/platform/pdf/form/fit.ts";
import { textWidth } from "../../../../src/platform/pdf/form/font.ts";
import { font } from "./sample.ts";

test("short text keeps its size, and longer text shrinks no more than it must", () => {
  const box = { width: 60, height: 20 };
  expect(fitText(font, "Brom", box, 12, false)).toEqual({ fontSize: 12, lines: ["Brom"], rest: "" });
  const { fontSize, lines } = fitText(font, "Brom the Bold", box, 12, false);
  expect(lines).toEqual(["Brom the Bold"]);
  expect((textWidth(font, "Brom the Bold") * (fontSize + 0.25)) / 1000).toBeGreaterThan(56);
});

test("a low box limits the size even when it is empty, since that is the size that a player will type in", () => {
  expect(fitText(font, "", { width: 60, height: 12 }, 18, false).fontSize).toBe(10);
});

test("lines break at spaces and at line breaks, and empty lines are kept", () => {
  const { lines } = fitText(font, "rope and lantern\n\noil", { width: 50, height: 80 }, 10, true);
  expect(lines).toEqual(["rope and", "lantern", "", "oil"]);
});

test("text is drawn with accents joined and invisible characters gone", () => {
  expect(drawable("e\u0301\r\nb\tc\u00ad\u0007\rd", true)).toBe("é\nb c\nd");
  expect(drawable("a\r\nb", false)).toBe("a b");
});

test("every letter is either inside the box or reported as left over", () => {
  const text = fc.string({ unit: fc.constantFrom(..."Wil Я  \n🐉"), maxLength: 200, size: "max" });
  const box = fc.record({ width: fc.integer({ min: 1, max: 200 }), height: fc.integer({ min: 8, max: 100 }) });
  const letters = (some) => some.replace(/\s/g, "");
  fc.assert(
    fc.property(text, box, fc.boolean(), (typed, size, multiline) => {
      const { fontSize, lines, rest } = fitText(font, drawable(typed, multiline), size, 12, multiline);
      expect(letters(lines.join("") + rest)).toBe(letters(typed));
      expect(lines.length * fontSize * LEADING).toBeLessThanOrEqual(size.height + 1e-9);
      for (const line of lines.filter(Boolean)) {
        expect((textWidth(font, line) * fontSize) / 1000).toBeLessThanOrEqual(size.width - 2 * PADDING + 1e-9);
      }
      expect(fontSize).toBeGreaterThanOrEqual(SMALLEST_SIZE);
      if (rest !== "") expect(fontSize).toBe(SMALLEST_SIZE);
    }),
    { seed: 1, numRuns: 300 },
  );
});
