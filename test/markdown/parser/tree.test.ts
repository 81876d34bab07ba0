import fc from "fast-check";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { gfm } from "../../../src/markdown/gfm.ts";
import { parseMarkdown } from "../../../src/markdown/parse.ts";
import { treeOf } from "../../../src/markdown/parser/tree.ts";
import { SourceText } from "../../../src/markdown/source-text.ts";
import { read } from "../../support/dialects.ts";
import { runs } from "../../support/sample.ts";

/** A tree with the place where each node starts. */
const outline = ({ position, children, ...rest }) => ({
  ...rest,
  start: position?.start.offset,
  children: children?.map(outline),
});

const LINES = [
  ...["", "", "", "a", "# h", "- a", "- a", "* b", "1. c", "2. d", "  e", "    f", "> q", "---", "- - -"],
  ...["```", "~~~", "<!--", "-->", "<pre>", "</pre>", "<x>", "[r]", "[R]: u", "[r]: u v w", "[^n]", "[^n]: t"],
];

test("a text that is parsed in pieces gives the tree that remark gives for the whole", () => {
  const whole = unified().use(remarkParse).use(remarkGfm);
  const run = fc.tuple(fc.array(fc.constantFrom(...LINES), { maxLength: 3 }), fc.constantFrom(1, 1, 1, 1, 25));
  const texts = fc
    .array(run, { maxLength: 12 })
    .map((all) => all.map(([lines, times]) => `${lines.join("\n")}\n`.repeat(times)).join(""));
  fc.assert(
    fc.property(texts, (text) => {
      const reading = { source: new SourceText({ path: "a.md", text }), flavour: { curly: false } };
      const tree = treeOf(reading, [gfm], (_, parse) => parse());
      expect(tree.children.map(outline)).toEqual(whole.parse(text).children.map(outline));
    }),
    { seed: 14, numRuns: runs(400) },
  );
});

function keysOf(text) {
  const keys = [];
  parseMarkdown({ path: "a.md", text }, new Report(), {}, (key, parse) => keys.push(key) && parse());
  return keys;
}

test.each([
  ["sections", (at) => `## Rule ${at}\n\nWord${at} here.\n\n`],
  ["quotations", (at) => `> Word${at} here.\n\n`],
  ["items of one list", (at) => `- Word${at} here.\n`],
  ["tables", (at) => `| a | b |\n| - | - |\n| Word${at} | 2 |\n\n`],
])("among 500 %s, a changed word changes one short piece", (_, block) => {
  const text = Array.from({ length: 500 }, (_, at) => block(at)).join("");
  const before = new Set(keysOf(text));
  const fresh = keysOf(text.replace("Word250", "A much longer phrase")).filter((key) => !before.has(key));
  expect(fresh).toEqual([expect.stringContaining("A much longer phrase")]);
  expect(fresh[0].length).toBeLessThan(text.length / 15);
});

test("a secret, a link and a footnote reach across pieces", () => {
  const text =
    "[Map] a[^1]\n\n<div class='gm'>\n\n# One\n\nx\n\n# Two\n\ny\n\n</div>\n\n# Three\n\n[map]: m.md\n[^1]: Note";
  expect(read(text).sketch).toBe(
    "p(link[m.md](Map) afootnoteReference()) box:gm[One](p(x) h1(Two) p(y)) h1(Three) footnoteDefinition(p(Note))",
  );
});

test("two pieces that are alike have their own nodes and lines", () => {
  const { tree } = read("# A\n\n> [!why]\n> B\n\n".repeat(3));
  expect(tree.children.map((node) => `${node.type} ${node.position.start.line}`).slice(2)).toEqual([
    "heading 6",
    "callout 8",
    "heading 11",
    "callout 13",
  ]);
});

test.each([
  ["a table", "> | a | b |\n> | - | - |\n> | 1 | `x` |", 3, 9],
  ["a box", '- !!! note "A"\n\n      b `x`', 3, 9],
  ["a wrapper", "<div>\n\t\t<div>b `x`</div>\n</div>", 2, 10],
  ["a note in place", "> a^[b\n> c `x`]", 2, 5],
])("a place is true inside %s", (_, text, line, column) => {
  const find = (node) => (node.type === "inlineCode" ? node : node.children?.map(find).find(Boolean));
  expect(find(read(text).tree).position.start).toMatchObject({ line, column });
});
