import { deserialize, serialize } from "node:v8";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Fraction } from "../../../src/engine/dice/fraction.ts";
import { pack, unpack } from "../../../src/platform/cache/pack.ts";

const again = (value, packing = {}) => unpack(deserialize(serialize(pack(value, packing))), packing);

test("plain data comes back the same, whichever parts are lazy", () => {
  const key = fc.constantFrom("a", "b", "c", "0", "");
  const data = fc.anything({ key, withMap: true, withSet: true, withBigInt: true });
  fc.assert(
    fc.property(data, fc.array(key), (value, lazy) => void expect(again(value, { lazy })).toEqual(value)),
    { seed: 1, numRuns: 300 },
  );
});

test("what was shared or circular still is, even through a lazy part", () => {
  const shared = { n: 1 };
  const value = { shared, later: { shared } };
  value.later.whole = value;
  const copy = again(value, { lazy: ["later"] });
  expect(copy.later.shared).toBe(copy.shared);
  expect(copy.later.whole).toBe(copy);
});

test("constants come back as themselves, and instances with their class", () => {
  const constant = { run() {} };
  const half = Object.assign(Object.create(Fraction.prototype), { n: 1 });
  const copy = again(
    { constant, half, locate() {} },
    { constants: [constant], classes: [Fraction], dropped: ["locate"] },
  );
  expect(copy).toStrictEqual({ constant, half });
  expect(copy.constant).toBe(constant);
});

test.each([() => 1, Symbol(), new Date(0), /a/, JSON.parse('{"__proto__": 1}')])("%s is refused", (value) => {
  expect(() => pack({ value })).toThrow("cannot pack");
});
