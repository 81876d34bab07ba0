import { describe, expect, test } from "vitest";
import { evaluate } from "../../support/campaign.ts";
import { run } from "../../support/cli.ts";
import { campaignOf, messagesOf, rule } from "../../support/rules.ts";

const withCsv = (text, more = "", body = "") =>
  campaignOf({ "a.md": rule(`tables: { t: t.csv }\n${more}`, body), "t.csv": text });
const faultsOf = (source) => messagesOf(source).map((message) => message.replace(/:\d+ ([^:]+):.*/, " $1"));
const printed = async (source) =>
  (await run("table", source, "t")).stdout
    .trimEnd()
    .split("\n")
    .map((line) => line.trim().split(/ {2,}/));

describe("a cell's text", () => {
  const rows = [
    ["Name", "Notes", "Code", "Cost", "Harm", "Blows", "Open", "Year"],
    ["01", "Guarded; bring coin", "007", "1,500 gp", "d6", "3/2", "Yes", "10191"],
    ["02", "Safe, mostly", "+1", "2.50 gp", "2d4 + 1", "1", "✗", "1st"],
  ];
  const csv = rows.map((row) => row.map((cell) => `"${cell}"`).join()).join("\n");

  test("is printed as typed", async () => {
    const markdown = [rows[0], rows[0].map(() => "---"), ...rows.slice(1)]
      .map((row) => `| ${row.join(" | ")} |`)
      .join("\n");
    expect(await printed(withCsv(csv))).toEqual(rows);
    expect(await printed(campaignOf({ "a.md": rule("name: A", `<!-- table: t -->\n${markdown}`) }))).toEqual(rows);
    expect((await printed(withCsv("Item;Weight\nAxe;2,5\nCart;1.200"))).flat().slice(2)).toEqual([
      "Axe",
      "2,5",
      "Cart",
      "1.200",
    ]);
  });

  test("is still a value in formulas and in checked tables", () => {
    const source = withCsv(
      csv,
      "define:\n  notes_1: t[1].notes",
      "<!-- check: t -->\n| Name | Code | Cost |\n|-|-|-|\n| 1 | 7 | 1500 |",
    );
    expect(messagesOf(source)).toEqual([]);
    const formulas = ["notes_1", "count(notes_1)", 'join(notes_1, "/")', "t[1].code + t[2].cost"];
    expect(formulas.map((formula) => evaluate(source, formula))).toEqual([
      "Guarded; bring coin",
      "2",
      "Guarded/bring coin",
      "9.5",
    ]);
  });

  test("is not taken for a title when the header's corner is empty", () => {
    expect(evaluate(withCsv("Prices\n,Cost\nAxe,4\nBow,4.5E+01"), 't["Axe"] + t["Bow"]')).toBe("49");
  });
});

describe("a row called Total", () => {
  const cover = "Cover,To hit\nLight,-2\nHeavy,-4\nTotal,-6";

  test.each([cover, "Cover,To hit\nHalf,2\nTotal,-6"])("is kept in %j", (csv) => {
    const source = withCsv(csv);
    expect([evaluate(source, 't["total"]'), messagesOf(source)]).toEqual(["-6", []]);
  });

  test("is kept when it has no figures", async () => {
    expect((await printed(withCsv("Cover,To hit\nLight,-2\nTotal,"))).at(-1)).toEqual(["Total", "-"]);
  });

  test("is queried when it adds up and would be an option", () => {
    const source = withCsv(cover, "choices: { cover: { table: t } }");
    expect([evaluate(source, "count(options(cover))"), faultsOf(source)]).toEqual([
      "3",
      ["t.csv:4 warning table-total"],
    ]);
  });

  test.each(["Total,=SUM(B2:B3),", ",Total,6"])("is left out, with a warning, when it is %s", (row) => {
    const source = withCsv(`Item,Cost,Weight\nAxe,4,2\nBow,5,4\n${row}`);
    expect([evaluate(source, 't["Axe"].cost + 1'), faultsOf(source)]).toEqual(["5", ["t.csv:4 warning table-total"]]);
  });
});

test.each([
  ["Item;Weight\nDagger;1,250\nAxe;2,375", undefined],
  ["Item;Weight\nDagger;1,250 kg\nAxe;2 kg", undefined],
  ["Item;Weight;Cost\nDagger;1,250;2,5\nAxe;2;2.5", undefined],
  ["Item\tWeight\tCost\nDagger\t1,250\t2,5", undefined],
  ["Item;Weight\nDagger;1,250\nAxe;2,5", "1.25"],
  ["Item;Weight\nDagger;1,250\nAxe;0,125", "1.25"],
  ["Item;Weight\nDagger;1,250\nKeep;1.000.000", "1.25"],
  ["Item;Weight\nDagger;1,250\nAxe;2.5", "1250"],
  ["Item;Weight\nDagger;1,250\nKeep;1,000,000", "1250"],
  ['Item,Weight\nDagger,"1,250"', "1250"],
  ["Item;Weight;Notes\nDagger;3;1,250 were made", "3"],
])("the dagger of %j weighs %s", (csv, weight) => {
  const source = withCsv(csv);
  expect(faultsOf(source)).toEqual(weight ? [] : ["t.csv:2 ambiguous-number"]);
  if (weight) expect(evaluate(source, 't["Dagger"].weight')).toBe(weight);
});

test.each(["XP;Rank\n0-999;1\n1,000-1,999;2", "XP;Rank;Pay\n0-999;1;0,5\n1.000-1.999;2;1"])(
  "thousands are read in the bands of %j",
  (csv) => {
    expect(evaluate(withCsv(csv), "t[1500].rank")).toBe("2");
  },
);

test("a spreadsheet's errors are reported, and other text with a hash is not", () => {
  const errors = ["#DIV/0!", "#N/A", "#NAME?", "#REF!", "#WERT!", "#NV", "#¿NOMBRE?", "#ДЕЛ/0!", "Err:502", "#####"];
  const cells = [...errors, "#1", "#FF0000", "#AT", "# of hits?"];
  expect(faultsOf(withCsv(`Item,Cost\n${cells.map((cell, at) => `i${at},${cell}`).join("\n")}`))).toEqual(
    errors.map((_, at) => `t.csv:${at + 2} table-cell`),
  );
});

describe("a band that became a date", () => {
  const dates = (
    "03-Jan|Jan-04|4 January|January 5, 2024|03. Mrz|02. Dez|3-janv.|04-févr|3-ene|03/out|01.янв|02.paź|03.IV|1月3日|2024-01-03|" +
    "2024-01-04 00:00:00|2024/1/5|1/3/2024|1/4/24|01.03.2024|01.04.|45294"
  ).split("|");

  test.each(["d12", "Roll (2W6)", "Roll"])("is an error in every row under %s", (heading) => {
    const source = withCsv(`${heading},Result\n${dates.map((date) => `"${date}",Orcs`).join("\n")}`);
    expect(faultsOf(source)).toEqual(dates.map((_, at) => `t.csv:${at + 2} table-band`));
  });

  test.each([
    ["Level,Title\n1,Novice\n03. Feb,Adept", 3],
    ["Monster,Number\nOrc,20-200\nOgre,06-Jan", 3],
    ["Monster,Damage\nOrc,06-Jan", 2],
    ["Wurf;Ergebnis\n01. Mrz;A", 2],
    ["Class,04-Jan,13-16\nElf,1,2", 1],
  ])("is an error among the bands of %j", (csv, line) => {
    expect(faultsOf(withCsv(csv))).toEqual([`t.csv:${line} table-band`]);
  });

  test.each([
    "Date,Feast\n03-Jan,Yule\n2024-04-06,Sowing",
    "When,Event\n1066,War\n14 Oct 1067,Peace",
    "d4,Birthday\n1-2,03-Jan\n3-4,06-Apr",
    "d4,Foes\n1-2,2 orcs\n3-4,1-3",
  ])("is not seen in %j", (csv) => expect(faultsOf(withCsv(csv))).toEqual([]));

  test("is pointed out in a table that is only printed", () => {
    const body = "| d6 | Foe |\n|-|-|\n| 03-Jan | Orc |\n| 06-Apr | Elf |";
    expect(faultsOf(campaignOf({ "a.md": rule("name: A", body) }))).toEqual([
      "a.md:6 warning table-band",
      "a.md:7 warning table-band",
    ]);
  });
});
