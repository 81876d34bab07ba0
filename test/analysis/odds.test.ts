import { expect, test } from "vitest";
import { odds } from "../../src/api/index.ts";
import { openProject } from "../../src/project/read/open.ts";
import { folderOf, orThrow } from "../support/campaign.ts";

test.each([
  ["if(d2 == 1, mean(2), 2)", ["1"]],
  ["if(d2 == 1, mean(d3) / 6, 1 / 3)", ["1"]],
  ["if(d3 == 1, mean(d2), d2 * 1.5)", ["1/3", "2/3"]],
])("a fraction and the number that it equals are one result of %s", (formula, chances) => {
  expect(Object.values(odds("classic-bx", formula).outcomes).sort()).toEqual(chances);
});

test("a summary has the least and the most of fractions, and of a test among numbers", () => {
  const fence = "```odds\nas: summary\nof:\n  Halves: d3 * mean(d2)\n  Test: d6 > 4\n```\n";
  const folder = folderOf({ "own.md": `---\ngame: classic-bx\n---\n${fence}` });
  const { worked } = orThrow((report) => openProject(`${folder}/own.md`, report));
  const [{ odds }] = worked.values();
  expect(odds.figures.columns.map(({ figures }) => figures.join(" "))).toEqual(["3/2 0", "3 1/3", "9/2 1"]);
});
