import { expect, test } from "vitest";
import { pregen } from "../../src/api/index.ts";

test("a level with steps past the limit can be set", () => {
  const [{ values }] = pregen("realms", { class: "dwarf", seed: "a", set: { level: "12+2" } });
  expect(values).toMatchObject({ level: 12, extra_levels: 2 });
});
