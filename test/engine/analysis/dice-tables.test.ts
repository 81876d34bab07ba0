import { expect, test } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { openProject } from "../../../src/load/open.ts";
import { folderOf } from "../../support/campaign.ts";

const table = (die, keys) => `| ${die} | What |\n| --- | --- |\n${keys.map((key) => `| ${key} | x |\n`).join("")}\n`;

function warnings(text) {
  const report = new Report();
  openProject(`${folderOf({ "notes.md": text })}/notes.md`, report);
  expect(report.errors).toEqual([]);
  return report.diagnostics.map(({ place, message }) => `${place.line}: ${message}`);
}

test.each([
  ["d6", ["1", "2-3", "4—5", "6"]],
  ["Roll (2d6)", ["2 or less", "3–5", "6 to 9", "10+"]],
  ["2d6", ["2-", "3−11", "12+"]],
  ["2D6", ["2 o menos", "3-11", "12 o más"]],
  ["d%", ["01–50", "51–99", "00"]],
  ["d100", ["01–50", "51–00"]],
  ["d100", ["00–49", "50–99"]],
  ["d10", ["1–8", "9–0"]],
  ["d66", ["11–16", "21–36", "41–56", "61–66"]],
  ["d6+1", ["2–4", "5–7"]],
  ["d6", ["1, 2", "3 or 4", "**5**", "6*"]],
  ["d20", ["0 or less", "1–20", "21–25"]],
  ["d6", ["1", "2", "3", "", "4–6"]],
  ["d6", ["1", "2", "3", "any other"]],
  ["W6", ["1–3", "4–6"]],
  ["Level", ["1–3", "7–9"]],
])("%s with %j is whole", (die, keys) => {
  expect(warnings(table(die, keys))).toEqual([]);
});

test.each([
  ["d6", ["1", "2", "4", "5", "6"], "5: this d6 table has a gap: no row for 3"],
  ["d8", ["1–3", "4–6"], "4: this d8 table has a gap: no row for 7 to 8"],
  ["2d6", ["3–8", "9+"], "3: this 2d6 table has a gap: no row for 2"],
  ["d%", ["01–10", "21–30", "41–00"], "4: this d% table has a gap: no row for 11 to 20 or 31 to 40"],
  ["d66", ["11–26", "41–66"], "4: this d66 table has a gap: no row for 31 to 36"],
  ["d6", ["1–3", "3–6"], '4: this d6 table has an overlap: 3 is in both "1–3" (line 3) and "3–6"'],
  ["d6", ["1–2", "6–3"], '4: the band "6–3" runs backwards'],
])("%s with %j is warned of", (die, keys, message) => {
  expect(warnings(table(die, keys))).toEqual([message]);
});

test("a table in two halves is one table, side by side or one below the other", () => {
  const beside = (last) => `| d6 | A | d6 | B |\n|---|---|---|---|\n| 1 | x | 4 | x |\n| 2–3 | x | ${last} | x |\n`;
  expect(warnings(beside("5–6"))).toEqual([]);
  expect(warnings(beside("6"))).toEqual(["4: this d6 table has a gap: no row for 5"]);
  expect(warnings(table("d8", ["1–2", "3–4"]) + table("d8", ["5–6", "7–8"]))).toEqual([]);
  expect(warnings(table("d4", ["1–2", "3–4"]).repeat(2))).toEqual([]);
});

test("dice in the heading of a column of results are no roll", () => {
  expect(warnings("| Name | Rounds (1d6) |\n|---|---|\n| Sleep | 2 |\n| Fear | 5 |\n")).toEqual([]);
});

test("an HTML table is checked too", () => {
  const html =
    "<table>\n<tr><th>d6</th><th>What</th></tr>\n<tr><td>1&ndash;2</td><td>x</td></tr>\n<tr><td>4–6</td><td>x</td></tr>\n</table>\n";
  expect(warnings(html)).toEqual(["4: this d6 table has a gap: no row for 3"]);
});
