import { expect, test } from "vitest";
import { odds } from "../../../src/api/index.ts";
import { openProject } from "../../../src/load/open.ts";
import { folderOf, orThrow } from "../../support/campaign.ts";

test.each([
  ["if(d2 == 1, mean(2), 2)", ["1"]],
  ["if(d2 == 1, mean(d3) / 6, 1 / 3)", ["1"]],
  ["if(d3 == 1, mean(d2), d2 * 1.5)", ["1/3", "2/3"]],
])("a fraction and the number that it equals are one result of %s", (formula, chances) => {
  expect(Object.values(odds("classic-bx", formula).outcomes).sort()).toEqual(chances);
});

function figuresOf(fence) {
  const folder = folderOf({ "own.md": `---\ngame: classic-bx\n---\n\`\`\`odds\n${fence}\n\`\`\`\n` });
  const [{ odds }] = orThrow((report) => openProject(`${folder}/own.md`, report)).worked.values();
  return odds.figures.columns.map(({ figures }) => figures.join(" "));
}

test("a summary has the least and the most of fractions, and of a test among numbers", () => {
  const fence = "as: summary\nof:\n  Halves: roll(d3) * mean(d2)\n  Test: d6 > 4";
  expect(figuresOf(fence)).toEqual(["3/2 0", "3 1/3", "9/2 1"]);
});

test("formulas that give fractions and numbers can be the same, and share their rows", () => {
  const fence = "same: yes\nof:\n  Fractions: roll(d2) * mean(d2)\n  Numbers: d2 * 1.5";
  expect(figuresOf(fence)).toEqual(["1/2 1/2", "1/2 1/2"]);
});
