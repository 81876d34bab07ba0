import { describe, expect, test } from "vitest";
import { evaluate, rulesetOf } from "../../support/campaign.ts";
import { campaignOf, expectMarked, messagesOf, rule, SMALL_GAME } from "../../support/rules.ts";

const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
const inEveryOrder = (files) => orders(Object.entries(files)).map((entries) => campaignOf(Object.fromEntries(entries)));
const amending = (front, row) =>
  rule(
    `${front}\ntables: { classes: { amend: yes } }`,
    `<!-- table: classes -->\n| Class | Rate |\n| - | - |\n${row}\n`,
  );

describe("precedence", () => {
  test("definition, then replacement, then option, then additions, in whatever order they are listed", () => {
    const files = {
      "game.md": SMALL_GAME,
      "a.md": rule("replace: { guard: guard + 1 }"),
      "b.md": rule("add: { guard: 100 }"),
    };
    for (const campaign of inEveryOrder(files)) {
      expect(evaluate(campaign, "guard", { class: "elf" })).toBe("111");
      expect(evaluate(campaign, "guard", { class: "fighter" })).toBe("122");
    }
  });

  test("overrides settles who wins, through a chain as well", () => {
    const files = {
      "base.md": rule("define: { x: 1 }"),
      "a.md": rule("replace: { x: 2 }"),
      "b.md": rule("replace: { x: 3 }\noverrides: [a]"),
      "c.md": rule("replace: { x: x * 10 }\noverrides: [b]"),
    };
    expect(new Set(inEveryOrder(files).map((campaign) => evaluate(campaign, "x")))).toEqual(new Set(["30"]));
  });

  test("two replacements are a conflict that names both files", () => {
    const files = {
      "base.md": rule("define: { x: 1 }"),
      "a.md": rule("replace: { x: 2 }"),
      "b.md": rule("replace: { x: 3 }"),
    };
    for (const campaign of inEveryOrder(files)) {
      expect(messagesOf(campaign)).toEqual([expect.stringMatching(/^(?=.*a\.md:2)(?=.*b\.md:2).*rule-conflict/)]);
    }
  });

  test("rules that override each other are a conflict", () => {
    const campaign = campaignOf({
      "base.md": rule("define: { x: 1 }"),
      "a.md": rule("replace: { x: 2 }\noverrides: b"),
      "b.md": rule("replace: { x: 3 }\noverrides: a"),
    });
    expect(messagesOf(campaign)).toEqual([expect.stringContaining("each overrides the other")]);
  });

  test("a campaign sets a parameter, within its limits", () => {
    const setting = (value) => campaignOf({ "game.md": SMALL_GAME }, `parameters:\n  base_guard: ${value}`);
    expect(evaluate(setting(12), "guard", { class: "elf" })).toBe("12");
    expect(messagesOf(setting(-1))).toEqual([
      'campaign.yaml:5:15 bad-value: base_guard is given as "-1"; expected 0 or more',
    ]);
  });
});

describe("options", () => {
  test("one that is like another has its row and its changes, and gives none back", () => {
    const campaign = campaignOf({ "game.md": SMALL_GAME });
    expect(evaluate(campaign, "languages", { class: "Copper-Elf" })).toBe("Common, Elvish, Sylvan");
    expect(evaluate(campaign, "best_die", { class: "wood elf" })).toBe("6");
    expect(evaluate(campaign, "languages", { class: "elf" })).toBe("Common, Elvish");
  });

  test("likeness cannot be to nothing, or go round in a ring", () => {
    const options = (text) =>
      messagesOf(campaignOf({ "a.md": rule(`choices: { form: {} }\noptions:\n  form: ${text}`) }));
    expect(options("{ Low: {}, High: { like: lwo } }")).toEqual([expect.stringContaining('did you mean "Low"')]);
    expect(options("{ Low: { like: high }, High: { like: low } }")).toEqual([expect.stringContaining("cycle")]);
  });
});

describe("amendments", () => {
  test("change the cells that they fill in, and add rows", () => {
    const campaign = campaignOf({ "game.md": SMALL_GAME, "a.md": amending("", "| elf | 5 |\n| Bard | 3 |") });
    expect(evaluate(campaign, "[class.rate, class.hit_die]", { class: "wood elf" })).toBe("5, 6");
    expect(evaluate(campaign, "attack", { class: "bard", level: 2 })).toBe("6");
  });

  test("of one cell conflict, unless one overrides", () => {
    const files = { "game.md": SMALL_GAME, "a.md": amending("", "| Elf | 5 |") };
    for (const campaign of inEveryOrder({ ...files, "b.md": amending("", "| Elf | 7 |") }))
      expect(messagesOf(campaign)).toEqual([expect.stringContaining("rule-conflict")]);
    for (const campaign of inEveryOrder({ ...files, "b.md": amending("overrides: a", "| Elf | 7 |") }))
      expect(evaluate(campaign, 'classes["elf"].rate')).toBe("7");
  });

  test("of one cell are settled through a chain of overrides, in any order", () => {
    const files = {
      "game.md": SMALL_GAME,
      "a.md": amending("", "| Elf | 5 |"),
      "b.md": amending("overrides: a", "| Elf | 7 |"),
      "c.md": amending("overrides: b", "| Elf | 9 |"),
    };
    for (const campaign of inEveryOrder(files)) expect(evaluate(campaign, 'classes["elf"].rate')).toBe("9");
  });
});

test("what is worked out from a secret is secret", () => {
  const { values } = rulesetOf(campaignOf({ "game.md": SMALL_GAME, "a.md": rule("add: { guard: doom }") }));
  expect(["curse", "doom", "guard", "level", "attack"].filter((name) => values.get(name).secret)).toEqual([
    "curse",
    "doom",
    "guard",
  ]);
});

test("a key that is no band, among bands, is the one fault", () => {
  expectMarked({
    "a.md": rule("tables: { loot: loot.csv }\ndefine:\n  x: loot[4]"),
    "loot.csv": `roll,coins
1-3,5
04-May,10
^ table-band: found "04-May"; expected a number or a band…
6-9,20
10 plus,30
^ table-band: found "10 plus"…`,
  });
});

test("a number finds the column that is headed with it, or with its band", () => {
  const table = "<!-- table: t -->\n| AC | −1 | 0 | +1 | 2–4 | 5+ |\n|-|-|-|-|-|-|\n| a | 10 | 20 | 30 | 40 | 50 |";
  expect(evaluate(campaignOf({ "a.md": table }), 'each(t["a"][n], n = -1..5)')).toBe("10, 20, 30, 40, 40, 40, 50");
});

test("an input cannot be replaced in terms of itself", () => {
  expectMarked({
    "a.md": rule(`inputs: { str: { default: 10 } }
replace:
  str: str + 1
       ^ bad-change: "str" is an input, …`),
  });
});
