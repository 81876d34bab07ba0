import { expect, test } from "vitest";
import { evaluate, folderOf } from "../support/campaign.ts";
import { rule } from "../support/rules.ts";

const under = (base, frontMatter) =>
  folderOf({ "campaign.yaml": `${base}\nrules: [./a.md]`, "a.md": rule(frontMatter) });

test.each(["classic-bx", "labyrinth-lord", "second-edition", "d20-srd"])("in %s, xp_next follows xp_needed", (game) => {
  const own = "options:\n  class:\n    Monk hunter: { like: fighter, replace: { xp_needed: class_level * 70 } }";
  const source = under(`game: ${game}`, `replace: { xp_needed: level * 100 }\n${own}`);
  const next = (name) => evaluate(source, "xp_next", { class: name, level: 3 });
  expect([next("fighter"), next("monk hunter")]).toEqual(["400", "280"]);
});

test("xp_next follows xp_needed up to the level limit, and steps go on from there", () => {
  const source = under("extends: realms", "add: { xp_needed: 5 }");
  const at = (level, name) => Number(evaluate(source, name, { class: "dwarf", level, xp: 0 }));
  expect([at(11, "xp_next"), at(12, "xp_next")]).toEqual([at(12, "xp_needed"), at(12, "xp_needed") + 200_000]);
});

test.each([
  ["game: classic-bx", "dex_mod: 5, wis_mod: 4", "[dex_ac, magic_save_bonus]", "-5, 4"],
  ["game: d20-srd", "max_class_ranks: 9", "max_cross_class_ranks", "4.5"],
  ["extends: realms", "max_level: 10", 'given(is_demihuman_class, class = "thief")', "no"],
])("with %s and %s, %s is %s", (base, replaced, formula, value) => {
  expect(evaluate(under(base, `replace: { ${replaced} }`), formula)).toBe(value);
});
