import fc from "fast-check";
import { expect, test } from "vitest";
import { readAmount, readDice } from "../../../src/engine/ruleset/literals.ts";
import { bandFaults, describeBand, readBand } from "../../../src/engine/ruleset/tables/bands.ts";

test.each([
  ["−2", -2, ""],
  ["+1", 1, ""],
  ["1,500 gp", 1500, "gp"],
  ["15%", 15, "%"],
  ["2nd", 2, ""],
  ["2½ lbs.", 2.5, "lb"],
  ["30’", 30, "ft"],
])("%s is an amount", (text, value, unit) => expect(readAmount(text)).toEqual({ value, unit }));

test.each(["", "-", "1,5", "2d6", "4-5", "3 orcs", "1e3", "1.2.3"])("%j is no amount", (text) => {
  expect(readAmount(text)).toBeUndefined();
});

test.each([
  ["4–5", 4, 5],
  ["4 - 5", 4, 5],
  ["-3 to -1", -3, -1],
  ["−3–−1", -3, -1],
  ["1st-3rd", 1, 3],
  ["96–00", 96, 100],
  ["1,001–2,000", 1001, 2000],
  ["15+", 15, Infinity],
  ["over 9", 10, Infinity],
  ["2 or less", -Infinity, 2],
  ["<3", -Infinity, 2],
])("%s is a band", (text, low, high) => {
  expect(readBand(text)).toEqual({ low, high });
  expect(readBand(describeBand({ low, high }))).toEqual({ low, high });
});

test("any text is read as true numbers, or not at all", () => {
  const scraps = fc.constantFrom(..."0 1 00 12 , . - – + < ≥ to d x k h % ( ) * ½ gp".split(" "), " ", " or less");
  const property = fc.property(fc.array(scraps, { maxLength: 7 }), (parts) => {
    const text = parts.join("");
    expect([readAmount(text)?.value, readBand(text)?.low, readBand(text)?.high]).not.toContain(Number.NaN);
    expect(readDice(text)?.kind).not.toBe("constant");
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test("bands are at fault just when some number between their ends has no row, or two", () => {
  const bands = fc.tuple(fc.nat(8), fc.nat(3)).map(([low, width]) => ({ band: { low, high: low + width } }));
  const property = fc.property(fc.array(bands, { minLength: 1, maxLength: 4 }), (rows) => {
    const counts = Array.from({ length: 12 }, (_, n) => rows.filter(({ band }) => band.low <= n && n <= band.high));
    const picture = counts.map(({ length }) => length).join("");
    const kinds = bandFaults(rows).map(({ kind }) => kind);
    expect([kinds.includes("gap"), kinds.includes("overlap")]).toEqual([
      /[^0]0+[^0]/.test(picture),
      /[2-4]/.test(picture),
    ]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
