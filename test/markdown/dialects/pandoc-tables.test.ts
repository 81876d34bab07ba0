import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

const lines = (...each: string[]): string => each.join("\n");
const FOES = "table(tr(td(Foe) td(HP)) tr(td(Orc) td(5)) tr(td(Old ogre) td(19)))";
const SIMPLE = ["Foe        HP", "--------   --", "Orc         5", "Old ogre   19"];
const PIPES = "| Foe | HP |\n| - | - |\n| Orc | 5 |\n| Old ogre | 19 |";

test.each([
  ["a simple table", lines(...SIMPLE), FOES],
  ["one that is closed", lines(...SIMPLE, "--------   --", "", "After"), `${FOES} p(After)`],
  ["one with tabs", lines("Foe\t\t\tHP", "--------\t--", "Orc\t\t\t5", "Old ogre\t19"), FOES],
  ["one in a box", lines("> [!gm]", ...SIMPLE.map((line) => `> ${line}`)), `box:gm(${FOES})`],
  ["one at the end of a div", lines(":::gm", ...SIMPLE, ":::"), `box:gm(${FOES})`],
  ["one with no header", lines("---  ---", "a|b  c", "---  ---"), "table(tr(td() td()) tr(td(a|b) td(c)))"],
  [
    "wide letters",
    lines("名前名前  HP", "--------  --", "鬼鬼鬼鬼  5"),
    "table(tr(td(名前名前) td(HP)) tr(td(鬼鬼鬼鬼) td(5)))",
  ],
  [
    "a multiline table",
    lines("-----------", "Foe     HP", "------  ---", "Orc     5", "", "Old     19", "ogre", "-----------"),
    FOES,
  ],
  [
    "a grid",
    lines(
      "+------+----+",
      "| Foe  | HP |",
      "+======+====+",
      "| Orc  | 5  |",
      "+------+----+",
      "| Old  | 19 |",
      "| ogre |    |",
      "+------+----+",
    ),
    FOES,
  ],
  [
    "a grid out of line",
    lines("+-----+----+", "| Foe | HP |", "+-----+----+", "| Orc | 5 |", "| Old ogre | 19 |", "+-----+----+"),
    FOES,
  ],
  ["a list in a grid", lines("+-----+", "| - a |", "| - b |", "+-----+"), "table(tr(td()) tr(td(• a<br>• b)))"],
  [
    "prose round a rule",
    lines("Some words here", "--- --- ---", "More words here"),
    "p(Some words here) thematicBreak() p(More words here)",
  ],
  ["a table in a fence", lines("```", ...SIMPLE, "```"), `code(${lines(...SIMPLE)})`],
])("%s", (_, text, sketch) => {
  expect(read(text)).toMatchObject({ sketch, messages: [] });
});

test("a row keeps the line on which it was typed, and a column its side", () => {
  const [table] = read(
    lines("", "-----------", "Foe      HP", "-----  ----", "Old       9", "ogre", "", "Orc       5", "-----------"),
  ).tree.children;
  expect(table.children.map((row) => row.position.start.line)).toEqual([3, 5, 8]);
  expect(table.align).toEqual([null, "right"]);
});

test("a grid's cells may span rows and columns", () => {
  const grid = [
    "+---+---+---+",
    "| A | B | C |",
    "+===+===+===+",
    "| d | e f   |",
    "|   +---+---+",
    "| g | h | i |",
    "+---+---+---+",
  ];
  const { sketch, tree } = read(lines(...grid));
  expect(sketch).toBe("table(tr(td(A) td(B) td(C)) tr(td(d<br>g) td(e f)) tr(td(h) td(i)))");
  expect(tree.children[0].children[1].children.map(({ data }) => data.hProperties)).toMatchObject([
    { rowSpan: 2 },
    { colSpan: 2 },
  ]);
});

test("a secret in a grid's cell stays one, and so does a row that has lost its quotation mark", () => {
  const { tree } = read(
    lines("+---+--------+", "| a | ::: gm |", "|   | spy    |", "|   | :::    |", "+---+--------+"),
  );
  expect(tree.children[0].children[1].children[1].data.audience).toBe("gm");
  expect(read(lines("> [!gm]", "> A    B", "> ---  ---", "> c    d", "spy  e")).tree.children).toHaveLength(1);
});

test.each([
  [`: Foes\n\n${PIPES}`, FOES],
  [`${PIPES}\n\n: Foes`, FOES],
  [`${PIPES}\n: Foes`, FOES],
  [`Words\n\n: *Foes*\n\n${PIPES}`, `p(Words) ${FOES}`],
  [lines(...SIMPLE, "", "  : Foes {#tbl:foes}"), `<a id="tbl:foes"></a> ${FOES}`],
])("a caption in %j", (text, sketch) => {
  const found = read(text);
  expect(found).toMatchObject({ sketch, messages: [] });
  expect(found.tree.children.at(-1).data.caption).toBe("Foes");
});

test.each(["Turn\n: Ten minutes", ": Foes [and spies]{.gm}", "Table: Foes [!gm] spies"])("%j is no caption", (text) => {
  expect(read(`${text}\n\n${PIPES}`).tree.children.at(-1).data?.caption).toBeUndefined();
});

test.each([
  ["a door in an inner wall", "+-----+-----+", "|  1  |  2  |", "|     +--D--+", "|  @     3  |", "+-----------+"],
  ["a door in the top", "+--D--+", "|  1  |", "+-----+"],
  ["a door between rooms", "+---+---+", "| 1 | 2 |", "| a D b |", "+---+---+"],
  ["two rooms apart", "+---+   +---+", "| 1 |===| 2 |", "+---+   +---+"],
  ["a bent room", "+---+---+", "| 1 | 2 |", "|   +---+", "| 3   4 |", "+-------+"],
  ["a ragged edge", "+------+", "| 1    |", "|  +---+", "|  |", "+--+"],
  ["a maze", "+-+-+", "|1|2|", "+ +-+", "|3  |", "+-+-+"],
])("a map with %s is code", (_, ...map) => {
  expect(read(lines("Map:", ...map, "After"))).toMatchObject({
    sketch: `p(Map:) code(${lines(...map)}) p(After)`,
    messages: [],
  });
  expect(read(lines("[!gm]", ...map).replace(/^/gm, "> ")).sketch).toBe(`box:gm(code(${lines(...map)}))`);
});

test("a drawing with a comment in it is not made code, which would print the comment", () => {
  const { sketch, messages } = read(lines("+---+", "| 1 D %% spy %%", "+---+"));
  expect([sketch.includes("spy"), messages]).toEqual([false, ["1 drawing"]]);
});

test("a border may be open beside a cell that spans rows", () => {
  const grid = ["+---+---+", "| A | B |", "+===+===+", "| a | b |", "+   +---+", "|   | d |", "+---+---+"];
  expect(read(lines(...grid)).sketch).toBe("table(tr(td(A) td(B)) tr(td(a) td(b)) tr(td(d)))");
});
