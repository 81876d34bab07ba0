import fc from "fast-check";
import { expect, test } from "vitest";
import { Fraction } from "../../../src/engine/dice/fraction.ts";

test("a quotient comes back as the fraction that made it", () => {
  const property = fc.property(fc.integer({ min: -5000, max: 5000 }), fc.integer({ min: 1, max: 5000 }), (a, b) => {
    expect(`${Fraction.of(a / b)}`).toBe(`${new Fraction(BigInt(a), BigInt(b))}`);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  [201n, 200n, 2, "1.01"],
  [-5n, 2n, 0, "-3"],
  [-1n, 1000n, 2, "0.00"],
  [1n, -8n, 3, "-0.125"],
])("%s/%s to %i places is %s", (top, bottom, places, text) => {
  expect(new Fraction(top, bottom).toFixed(places)).toBe(text);
});

test("parts too long for a number still give their quotient", () => {
  expect(new Fraction(10n ** 400n + 1n, 4n * 10n ** 400n).toNumber()).toBe(0.25);
});
