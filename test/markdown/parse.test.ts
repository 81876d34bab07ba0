import fc from "fast-check";
import { toString as textOf } from "mdast-util-to-string";
import { describe, expect, test } from "vitest";
import { Report } from "../../src/diagnostics/report.ts";
import { parseMarkdown } from "../../src/markdown/parse.ts";

function parse(text) {
  const report = new Report();
  const { tree } = parseMarkdown({ path: "rule.md", text }, report);
  const messages = report.diagnostics.map((item) => `${item.place.line} ${item.severity} ${item.code}`);
  return { nodes: tree.children, types: tree.children.map((node) => node.type), messages, report };
}

const TABLE = "| a | b |\n| - | - |\n| 1 | 2 |\n";

test("front matter stays in the tree", () => {
  expect(parse("---\nname: Sturdy\n---\nText").nodes[0]).toMatchObject({ type: "yaml", value: "name: Sturdy" });
});

describe("callouts", () => {
  test("have a kind, a title and a body whose live values keep their place", () => {
    const [callout] = parse("> [!WHY]- Speed *first*\n> It is `{bonus}` faster.\n>\n> Truly.").nodes;
    expect(callout).toMatchObject({ type: "callout", kind: "why", title: "Speed first" });
    expect(callout.children.map((node) => textOf(node))).toEqual(["It is {bonus} faster.", "Truly."]);
    expect(callout.children[0].children[1].position.start).toMatchObject({ line: 2, column: 9 });
  });

  test("a note on one line is a body, not a title", () => {
    const [callout] = parse("> [!ruling] Ties go to the defender.").nodes;
    expect([callout.title, textOf(callout.children)]).toEqual([undefined, "Ties go to the defender."]);
  });

  test.each([
    "> [!why]\n> Open\n> [!gm]\n> Secret",
    "> Open\n>\n> [!gm] Secret",
    "> Open\n\n> [!gm] Plot\n> ---\n> Secret",
  ])("a secret is found wherever its marker stands: %j", (text) => {
    const { nodes } = parse(text);
    expect(nodes.map((node) => [node.kind === "gm", textOf(node)])).toEqual([
      [false, "Open"],
      [true, "Secret"],
    ]);
  });

  test("a marker after a secret's does not end the secret", () => {
    expect(parse("> [!gm]\n> One\n> [!why]\n> Two").nodes.map((node) => node.kind)).toEqual(["gm"]);
  });

  test("nest, and leave other quotations alone", () => {
    expect(parse("> [!why]\n> > [!gm]\n> > Secret").nodes[0].children[0]).toMatchObject({ kind: "gm" });
    expect(parse("> [why] not").types).toEqual(["blockquote"]);
  });
});

describe("captions", () => {
  test.each([
    [`Table: Costs\n\n${TABLE}`, ["table"]],
    [`Table: Costs\n${TABLE}`, ["table"]],
    [`${TABLE}\nTable: Costs`, ["table"]],
    [`${TABLE}Table: Costs`, ["table"]],
    [`Table: Costs\n<!-- table: costs -->\n${TABLE}`, ["html", "table"]],
    [`<!-- table: costs -->\nTable: Costs\n${TABLE}`, ["html", "table"]],
    [`Pay this.\nTable: Costs\n${TABLE}`, ["paragraph", "table"]],
    [`${TABLE}\nTable: Costs\nPay this.`, ["table", "paragraph"]],
  ])("%j", (text, expected) => {
    const { nodes, types } = parse(text);
    const table = nodes.find((node) => node.type === "table");
    expect([types, table.data.caption, table.children.length]).toEqual([expected, "Costs", 2]);
  });

  test.each([
    [`Table: A\n\n${TABLE}\nTable: B\n\n${TABLE}`, ["A", "B"]],
    [`${TABLE}\nTable: A\n\n${TABLE}\nTable: B`, ["A", "B"]],
    [`${TABLE}\nTable: B\n\n${TABLE}`, [undefined, "B"]],
  ])("between two tables: %j", (text, expected) => {
    expect(parse(text).nodes.map((node) => node.data?.caption)).toEqual(expected);
  });
});

test("a formula in a caption is a warning", () => {
  expect(parse(`Table: Up to \`{cap}\`\n${TABLE}`).messages).toEqual(["2 warning caption-formula"]);
});

describe("table shapes", () => {
  test.each(["| - | - |", "| - | - | - |"])("a missing corner is an error over %s", (dashes) => {
    const { messages, report } = parse(`Text\n\n| a | b |\n${dashes}\n| x | 1 | 2 |\n| y | 3 | 4 |`);
    expect(messages).toEqual(["3 error table-corner"]);
    expect(report.errors[0].hint).toContain("first column");
  });

  test("one long row is a warning and widens the table", () => {
    const { nodes, messages } = parse(`${TABLE}| 3 | 4 | extra |\n| 5 | 6 |`);
    expect([messages, nodes[0].align.length]).toEqual([["4 warning table-row"], 3]);
  });

  test("a miscounted row of dashes is a warning", () => {
    expect(parse("| a | b |\n| - | - | - |\n| 1 | 2 |").messages).toEqual(["1 warning table-header"]);
  });

  test("empty corners, escaped bars and spare empty cells are no fault", () => {
    expect(parse("| | b |\n| - | - |\n| x \\| y | 2 | |").messages).toEqual([]);
  });
});

test("no mixture of these features loses a word", () => {
  const line = fc.constantFrom("", "W", "> [!why] W", "> W", "Table: W", "| W | W |", "| - | - |", "| W | W | W |");
  fc.assert(
    fc.property(fc.array(line, { maxLength: 10 }), (lines) => {
      const text = lines.join("\n");
      expect(JSON.stringify(parse(text).nodes).split("W").length).toBe(text.split("W").length);
    }),
    { seed: 1, numRuns: 300 },
  );
});
