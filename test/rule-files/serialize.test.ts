import { expect, test } from "vitest";
import { Fraction } from "../../src/engine/dice/fraction.ts";
import { NONE } from "../../src/engine/formula/value.ts";
import { deserialize, serialize } from "../../src/rule-files/serialize.ts";

/** Through UTF-8, as in the cache and in the page. */
const again = (value, options?) => deserialize(Buffer.from(serialize(value, options)).toString());

test("what JSON alone would lose comes back", () => {
  const shared = { top: Infinity, halfAnEmoji: "🎲".slice(0, 1) };
  const data = { map: new Map([["a", [shared, undefined]]]), set: new Set([shared]), third: Fraction.of(1 / 3), NONE };
  const back = again(data);
  expect(back).toStrictEqual(data);
  expect(back.set.has(back.map.get("a")[0])).toBe(true);
  expect(back.NONE).toBe(NONE);
});

test("the function that locates text is left out, but not data of that name", () => {
  expect(again([{ text: "a", locate() {} }, { locate: 12 }])).toEqual([{ text: "a" }, { locate: 12 }]);
  expect(() => serialize({ other() {} })).toThrow("function");
});

test("a substitute takes an object's place wherever it stands, and nothing of the object is written", () => {
  const rule = { secret: "owlbear", uses: [] };
  rule.uses.push(rule, { secret: "mimic" });
  const data = { rule, set: new Set([rule]), map: new Map([[rule, rule]]) };
  const hide = (object) => ("secret" in object ? { ...object, secret: "" } : undefined);
  expect(serialize(data, { substitute: hide })).not.toMatch(/owlbear|mimic/);
  const back = again(data, { substitute: hide });
  for (const each of [back.rule.uses[0], ...back.set, ...[...back.map].flat()]) expect(each).toBe(back.rule);
});

test("lazy properties share objects with the rest, and with others of their group", () => {
  const [outside, inside] = [{ n: 1 }, { text: "two\nlines" }];
  const data = { outside, one: { later: [outside, inside] }, two: { later: [inside, Fraction.of(0.5), NONE] } };
  data.one.later.push(data);
  const back = again(data, { lazyGroupOf: (_, key) => key === "later" });
  expect(back).toEqual(data);
  expect(back.one.later[0]).toBe(back.outside);
  expect(back.one.later[1]).toBe(back.two.later[0]);
  expect(back.one.later[2]).toBe(back);
});
