import { expect, test } from "vitest";
import { FAMILY, STEERING, TABLE } from "../../src/engine/creation/steering-names.ts";
import { PROCEDURES } from "../../src/engine/procedures/all.ts";
import { BOX, KNOWN, ODDNESS } from "../../src/engine/ruleset/known-names.ts";
import { textOf } from "./pages.ts";

/** A family's name is written with what ends it: `pregen_pick_<box>`. */
const missingFrom = (page, names) => names.filter((name) => !new RegExp(`\`${name}[\`<]`).test(textOf(page)));

test("procedures.md has every name that the engine reads of a game", () => {
  const steering = PROCEDURES.flatMap(({ steeredBy, results }) => Object.keys({ ...steeredBy, ...results }));
  const names = [...steering, ...Object.values(KNOWN), ...Object.values(BOX), ODDNESS];
  expect(missingFrom("docs/procedures.md", names)).toEqual([]);
});

test("pregens.md has every value and table that steers the generator", () => {
  expect(missingFrom("docs/pregens.md", [STEERING, FAMILY, TABLE].flatMap(Object.values))).toEqual([]);
});
