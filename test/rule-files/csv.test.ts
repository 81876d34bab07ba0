import fc from "fast-check";
import { expect, test } from "vitest";
import { Report } from "../../src/diagnostics/report.ts";
import { readCsv } from "../../src/rule-files/csv.ts";

function read(text) {
  const report = new Report();
  const table = readCsv({ path: "a.csv", text }, report);
  const cells = table && [table.header, ...table.rows].map((row) => row.map((cell) => cell.text));
  return { table, cells, errors: report.errors.map(({ code, place }) => `${place.line}:${place.column} ${code}`) };
}

test.each([
  ["commas", 'name,cost,weight\n"Axe, hand",1500,2.5\n'],
  ["tabs", "name\tcost\tweight\nAxe, hand\t1500\t2.5"],
  ["semicolons", "name;cost;weight\nAxe, hand;1500;2.5"],
  ["a declared delimiter", "sep=|\nname|cost|weight\nAxe, hand|1500|2.5"],
  ["decimal commas", "name;cost;weight\nAxe, hand;1.500;2,5"],
  ["a title and empty edges", ',Arms,,,\n\n,name,cost,weight,\n,"Axe, hand", 1500 ,2.5,\n,,,,\n'],
  ["a Markdown fence", '```csv\nname,cost,weight\n"Axe, hand",1500,2.5\n```\n'],
])("reads a table with %s", (_, text) => {
  expect(read(text)).toMatchObject({
    errors: [],
    cells: [
      ["name", "cost", "weight"],
      ["Axe, hand", "1500", "2.5"],
    ],
  });
});

test.each([",", ";", "\t"])("titles above two columns do not hide %j", (sign) => {
  const { cells } = read(`Arms\n\nname${sign}cost\nÉpée${sign}4\n"Axe, hand"${sign}25\n`);
  expect(cells).toEqual([
    ["name", "cost"],
    ["Épée", "4"],
    ["Axe, hand", "25"],
  ]);
});

test("a list's semicolons are no delimiter", () => {
  expect(read("class,arms\nElf,bow;sword;spear\nMage,staff").cells[1]).toEqual(["Elf", "bow;sword;spear"]);
});

test("each cell knows its place, even where its text is repeated", () => {
  const [row] = read("a,b,c\n\n11,1,1").table.rows;
  expect(row.map(({ place }) => `${place.line}:${place.column}`)).toEqual(["3:1", "3:4", "3:6"]);
});

test.each([
  ["name;cost\nAxe;1.500", "2:5 ambiguous-number"],
  ["name,cost\nAxe,1,500", "2:7 table-row"],
  ['name,cost\n"Axe,1', "2:1 csv-syntax"],
  ["\n", "1:1 table-empty"],
])("%j is refused", (text, error) => expect(read(text).errors).toEqual([error]));

test("any text gives an even table or a message", () => {
  const scraps = fc.constantFrom(...',;\t\n\n" a1.', "sep=", "```");
  const property = fc.property(fc.array(scraps, { maxLength: 25, size: "max" }), (parts) => {
    const { cells, errors } = read(parts.join(""));
    if (cells) expect(new Set(cells.map((row) => row.length)).size).toBe(1);
    else expect(errors).not.toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
