import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { evaluate, folderOf } from "../support/campaign.ts";
import { run } from "../support/cli.ts";
import { campaignOf, messagesOf, rule } from "../support/rules.ts";

const CLEAN = {
  "campaign.yaml": `format: 1
title: "Épées: the game"
rules:
  - "./règles de base/épée.md"
parameters:
  purse: 1500
  rank: 1
`,
  "règles de base/épée.md": `---
name: 'Swords: a rule'
parameters: { purse: { default: 2500 }, rank: 2, penalty: -2 }
tables:
  arms: ./arms.csv
define:
  left: purse - arms["épée"].cost + penalty
  all: 'text(left, " ", steps[rank].bonus, " ", arms["maul"].edge, " ", count(options(arm)))'
choices:
  arm: { table: arms }
---
<!-- table: steps -->
| Rank | Bonus |
| --- | --- |
| 1-2 | -1 |
| 3+ | 4 |
`,
  "règles de base/arms.csv": "Arm,Cost,Edge\nÉpée,1200,1\nMaul,30,-3\n",
};

const changed = (change, ending = "") =>
  Object.fromEntries(Object.entries(CLEAN).map(([name, text]) => [name, name.endsWith(ending) ? change(text) : text]));
const renamed = (change, files = CLEAN) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [change(name), text]));
const curled = (text) => text.replace(/"([^"]*)"/g, "“$1”").replace(/'([^']*)'/g, "‘$1’");
const in1252 = (text) =>
  Buffer.from(
    text.replace(/[‘’“”]/g, (mark) => "\x91\x92\x93\x94"["‘’“”".indexOf(mark)]),
    "latin1",
  );
const csv = (text) => changed(() => text, ".csv");

test.each([
  ["as they are", CLEAN],
  ["with a byte order mark and CRLF", changed((text) => `\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["in UTF-16", changed((text) => Buffer.from(`\ufeff${text}`, "utf16le"))],
  ["in Windows-1252, with curly quotes", changed((text) => in1252(curled(text)))],
  ["with curly quotes", changed(curled)],
  [
    "with no-break spaces",
    changed((text) => text.replace(/(?<!règles|règles de) /g, "\u00a0").replace(/"\u00a0"/g, '" "')),
  ],
  ["with − for minus", changed((text) => text.replace(/-(?=\d)|(?<=purse )-/g, "−"))],
  ["with – for minus and for bullets", changed((text) => text.replace(/-(?=\d)|(?<= )-(?= )/g, "–"))],
  ["with 1,500 gp", changed((text) => text.replace("1200", '"1,200 gp"').replace(/([12])500/, "$1,500 gp"))],
  ["with 1st", changed((text) => text.replace("rank: 1", "rank: 1st").replace("1-2", "1st–2nd").replace("3+", "3rd+"))],
  [
    "with capitals in keys and headers",
    changed((text) => text.replace(/\w+:|Rank.*|Arm,.*/g, (found) => found.toUpperCase())),
  ],
  ["with accents stored apart in their names", renamed((name) => name.normalize("NFD"))],
  ["with accents stored apart in their text", changed((text) => text.normalize("NFD"))],
  ["with capitals in their names", renamed((name) => name.toUpperCase())],
  [
    "as .txt",
    renamed(
      (name) => name.replace(".md", ".txt"),
      changed((text) => text.replace(".md", ".txt")),
    ),
  ],
  ["copied with their fence", changed((text) => `\`\`\`yaml\n${text}\`\`\`\n`, ".yaml")],
  ["from a spreadsheet", csv("Arms of the realm;;\n;;\nArm;Cost;Edge\nÉpée;1200,00;1\n;;\nMaul;30;-3\n;;\n")],
])("files %s give the clean files' result", async (_, files) => {
  expect(await run("eval", folderOf(files), "all")).toEqual({ code: 0, stdout: "298 -1 -3 2\n", stderr: "" });
});

test("a source is found however its accents are stored", async () => {
  const folder = folderOf({ ["épée.MD".normalize("NFD")]: rule("define: { x: 3 }") });
  expect((await run("eval", join(folder, "épée.MD"), "x")).stdout).toBe("3\n");
});

test.each([
  ["“Hello,” she said", "“Hello,” she said"],
  ["Say, “hi”, and go", "Say, “hi”, and go"],
  ['"Say, “hi”, and go"', "Say, “hi”, and go"],
  ["‘It’s a trap: run’", "It’s a trap: run"],
  ["“One” or “two”", "“One” or “two”"],
])("the writer's own quotation marks stay in %s", (typed, text) => {
  expect(evaluate(campaignOf({ "a.md": rule(`define:\n  a:\n    text: ${typed}`) }), "a")).toBe(text);
});

test.each([
  "max(3, 1,500)",
  "max(3,2,000)",
  "3 * 1,500",
  "[1,500, 2,500]",
  "min(3000,2,500)",
  "max(1,500,2,500)",
  "min(2,500,300)",
  "sum([500,1,500])",
])("the commas of %s are not guessed at", (text) => {
  expect(messagesOf(campaignOf({ "a.md": rule(`define:\n  a: ${text}`) }))).toEqual([
    expect.stringMatching(/ambiguous-number: "[\d,]+" may be one number or several/),
  ]);
});

test.each([
  ["clamp(500,1,100)", "100"],
  ["[100,200,300]", "100, 200, 300"],
  ["sum([100,200])", "300"],
  ["sum([25,50,100])", "175"],
  ["max(1,500)", "500"],
  ["min(100,200,300)", "100"],
  ["if(2>1,500,0)", "500"],
  ['text("1,500", " gp")', "1,500 gp"],
])("the commas of %s leave no doubt", (text, value) => {
  expect(evaluate(campaignOf({ "a.md": rule(`define:\n  a: ${text}`) }), "a")).toBe(value);
});

test("a column of prices that is read as text says why", async () => {
  const { stderr } = await run("check", folderOf(csv("Arm,Cost,Edge\nÉpée,$1200,1\nMaul,$30,-3")));
  expect(stderr).toContain('is text because of "$1200"');
});

describe("fractions", () => {
  test.each([
    ["level=2.5", "a whole number"],
    ["str=12½", "a whole number"],
    ["str=25/2", "one number"],
    ["skill_ranks_climb=2.25", "a multiple of 0.5"],
  ])("%s is refused", async (setting, expected) => {
    const { code, stderr } = await run("eval", "d20-srd", "level", "--set", setting);
    expect([code, stderr]).toEqual([1, expect.stringContaining(`expected ${expected}`)]);
  });

  test("are taken where they make sense", () => {
    expect(evaluate("d20-srd", "skill_ranks_climb + level", { skill_ranks_climb: 2.5, level: "3.0" })).toBe("5.5");
    const own = campaignOf({ "a.md": rule("inputs: { a: { step: any }, b: 0.5 }\nparameters: { c: 1 }") });
    expect(evaluate(own, "a + b + c", { a: 0.1, b: 0.2, c: 0.3 })).toBe("0.6");
  });
});

describe("a character's JSON", () => {
  const clean = `{
  "format": 1,
  "campaign": "labyrinth-lord",
  "values": { "name": "Zoë “Red” O’Dell", "class": "fighter", "level": 2, "xp": 2500, "str": 14, "weapon_magic": -1 }
}`;
  async function valuesIn(text) {
    const { code, stdout } = await run("read", join(folderOf({ "zoë a.JSON": text }), "zoë a.JSON"), "--json");
    expect(code).toBe(0);
    const { name, level, xp, str, weapon_magic } = JSON.parse(stdout)[0].values;
    return [name, level, xp, str, weapon_magic];
  }

  test.each([
    ["with a byte order mark and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
    ["in UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le")],
    ["in Windows-1252, with curly quotes", in1252(curled(clean))],
    ["with no-break spaces", clean.replace(/(?<=^|[:,]) +/gm, "\u00a0")],
    ["with − and 2,500", clean.replace("-1", "−1").replace("2500", "2,500")],
    ["copied with its fence", `\`\`\`json\n${clean}\n\`\`\``],
    ["with numbers in quotes", clean.replace("-1", '"–1"').replace("2500", '"2,500"').replace(": 2,", ': "2nd",')],
    ["with capitals in its keys", clean.replace(/"\w+":/g, (key) => key.toUpperCase())],
  ])("%s gives the clean file's result", async (_, text) => {
    expect(await valuesIn(text)).toEqual(["Zoë “Red” O’Dell", 2, 2500, 14, -1]);
  });
});
