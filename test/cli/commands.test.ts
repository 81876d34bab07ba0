import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { run } from "../support/cli.ts";
import { campaignOf, fence, rule, SMALL_GAME } from "../support/rules.ts";

const game = (files = {}) => campaignOf({ "game.md": SMALL_GAME, ...files });
const BROKEN = { "a.md": rule("define:\n  x: levle") };
const WARNED = { "a.md": rule("overrides: [nobody]") };

test("--version prints the package's version", async () => {
  expect(await run("--version")).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
});

test.each([
  [[]],
  [["chek", "x"]],
  [["check"]],
  [["check", "x", "--jsn"]],
  [["build", "x", "--paper", "a9"]],
  [["build", "x", "--only", "poster"]],
  [["eval", "x", "level", "--set", "level"]],
])("%j is a wrong call", async (args) => {
  expect(await run(...args)).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(/help/) });
});

test("help is a result", async () => {
  expect(await run("eval", "-h")).toEqual({ code: 0, stdout: expect.stringContaining("--explain"), stderr: "" });
});

describe("check", () => {
  test("says that all is well", async () => {
    expect(await run("check", game())).toEqual({ code: 0, stdout: "", stderr: expect.stringContaining("all is well") });
    expect(await run("check", game(), "--json")).toEqual({ code: 0, stdout: "[]\n", stderr: "" });
  });

  test("shows a fault with its line and a hint", async () => {
    const stderr = expect.stringMatching(/a\.md:3:6: error: unknown name.*\n {2}3 \| {3}x: levle\n.*\^{5}\n {2}hint: /);
    expect(await run("check", game(BROKEN))).toEqual({ code: 1, stdout: "", stderr });
  });

  test("--json puts the messages on stdout alone", async () => {
    const campaign = game(BROKEN);
    const { code, stdout, stderr } = await run("check", campaign, "--json");
    expect([code, stderr]).toEqual([1, ""]);
    const message = 'unknown name "levle"; did you mean "level"?';
    expect(JSON.parse(stdout)).toMatchObject([
      { file: `${campaign}/a.md`, line: 3, column: 6, severity: "error", code: "unknown-name", message },
    ]);
  });

  test("--json is JSON even when there is nothing to read", async () => {
    const { code, stdout } = await run("check", `${game()}/absent`, "--json");
    expect([code, JSON.parse(stdout)]).toMatchObject([1, [{ code: "missing-file", file: null }]]);
  });

  test("a warning fails only with --strict", async () => {
    expect(await run("check", game(WARNED))).toMatchObject({ code: 0, stderr: expect.stringContaining("warning:") });
    const strict = await run("check", game(WARNED), "--strict");
    expect(strict).toMatchObject({ code: 1, stderr: expect.stringContaining("error:") });
  });
});

describe("eval", () => {
  test("prints the value alone", async () => {
    const result = await run("eval", game(), "Guard", "--set", "CLASS=elf", "--set", "armor=chain-mail");
    expect(result).toEqual({ code: 0, stdout: "15\n", stderr: "" });
  });

  test.each([
    ["-level + 5", "4\n"],
    ["-2", "-2\n"],
    ["-d6", "-1d6\n"],
  ])("takes %s for a formula, not an option", async (formula, stdout) => {
    expect(await run("eval", game(), formula, "--set", "str=3")).toEqual({ code: 0, stdout, stderr: "" });
  });

  test("warns of an unmet requirement, and answers", async () => {
    const result = await run("eval", game(), "str_mod", "--set", "class=wood elf", "--set", "str=8");
    expect(result).toEqual({ code: 0, stdout: "-1\n", stderr: expect.stringContaining("warning: Wood elf needs") });
  });

  test.each([
    [["luck + 1"], "Add --set luck="],
    [["str", "--set", "str=19"], "expected 3 to 18"],
    [["str", "--set", "str=strong"], "expected a number"],
    [["str", "--set", "srt=9"], 'did you mean "str"?'],
  ])("%j has no answer", async (args, words) => {
    expect(await run("eval", game(), ...args)).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(words) });
  });

  test("answers in spite of a wrong example, so that one can find out why", async () => {
    const campaign = game({ "a.md": fence("example", "expect: { level: 2 }") });
    expect(await run("eval", campaign, "level")).toMatchObject({ code: 0, stdout: "1\n" });
  });

  test("--explain gives the rule and the line of each part", async () => {
    const campaign = game({ "a.md": rule("replace: { guard: guard + 1 }"), "b.md": rule("add: { guard: str_mod }") });
    const { stdout } = await run("eval", campaign, "guard", "--set", "class=fighter", "--set", "str=13", "--explain");
    expect(stdout.replaceAll(`${campaign}/`, "")).toMatchInlineSnapshot(`
      "23
      guard = 23
        guard = 22  ← guard * 2  (game, for Fighter, in place of a, game.md:23)
          guard before = 11  ← guard + 1  (a, in place of game, a.md:2)
            guard before = 10  ← base_guard + otherwise(armour.bonus, 0)  (game, game.md:26)
              base_guard = 10  (parameter of game, game.md:8)
              armour = none  (by default)
        add 1  ← str_mod  (b, b.md:2)
          str_mod = 1  ← modifiers[str]  (game, game.md:25)
            str = 13  (as set)
            modifiers[13] = 1  (game, game.md:55)
      "
    `);
  });
});

test("--explain counts an addition to a parameter once", async () => {
  const { stdout } = await run("eval", game({ "a.md": rule("add: { base_guard: 3 }") }), "base_guard", "--explain");
  expect(stdout).toMatch(/^13\nbase_guard = 13\n {2}base_guard = 10 .*\n {2}add 3 /);
});

describe("table", () => {
  const TABLE = fence(
    "table",
    `id: t\nrows: level = 1..2\ncolumns:\n  bonus: { formula: level - 2, format: signed }\n  said: '"=1, 2"'`,
  );

  test("prints CSV that no spreadsheet would run", async () => {
    const result = await run("table", game({ "a.md": TABLE }), "t", "--csv");
    expect(result).toEqual({ code: 0, stdout: `level,bonus,said\n1,-1,"'=1, 2"\n2,0,"'=1, 2"\n`, stderr: "" });
  });

  test("prints columns in their formats", async () => {
    expect((await run("table", game({ "a.md": TABLE }), "t")).stdout).toMatch(/^ *2 +\+0 +=1, 2$/m);
  });

  test("guesses at an unknown id", async () => {
    const stderr = expect.stringContaining('did you mean "armours"?');
    expect(await run("table", game(), "armour")).toEqual({ code: 1, stdout: "", stderr });
  });
});
