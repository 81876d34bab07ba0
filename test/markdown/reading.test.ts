import fc from "fast-check";
import { expect, test } from "vitest";
import { Fault } from "../../src/diagnostics/report.ts";
import { plainBook } from "../../src/documents/booklet/plain-book.ts";
import { eachNode } from "../../src/markdown/walk.ts";
import { read } from "../support/dialects.ts";
import { runs } from "../support/sample.ts";

test.each([
  [
    "A[^1] b^[Two]\n\n[^1]: One\n[^2]: Spare",
    "p(AfootnoteReference() bfootnoteReference()) footnoteDefinition(p(One)) p(Spare) footnoteDefinition(p(Two))",
  ],
  ["![][a]\n\n[a]: <data:image/png;base64,AA==>", "p(image[data:image/png;base64,AA==]())"],
  [
    "~30 feet~ and ~~not~~ https://example.org/a.",
    "p(~30 feet~ and delete(not) link[https://example.org/a](https://example.org/a).)",
  ],
  ["| a | b |\n| c | d |", "table(tr(td() td()) tr(td(a) td(b)) tr(td(c) td(d)))"],
  ["---\n\nA tale\n\n---\nB", "thematicBreak() p(A tale) thematicBreak() p(B)"],
])("%j", (text, sketch) => {
  expect(read(text).sketch).toBe(sketch);
});

const PIECES = [
  ..."\n \n \n\n \r\n \t > - 1. # * ** _ ` ``` | |-|-| [ ] [[ ]] ![[ ( ) {{ }} {{note {% %} {: } %% == :: : ^id ^[ [^1] [^1]: \\page \\ <div> </div> <table> <br> <!-- --> [!gm] ::: --- ___ $[ word é😀".split(
    " ",
  ),
  ...[" ", "    ", "!!! note", "Table: A", "<div class='note'>", "{{wide\n", "`here`"],
];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" }).map((pieces) => pieces.join(""));

test("any text gives a tree or a message, and code is placed where it was typed", () => {
  fc.assert(
    fc.property(fc.oneof(texts, fc.string({ unit: "binary" })), fc.constantFrom("a.md", "a.txt"), (text, path) => {
      try {
        const { tree } = read(text, path);
        plainBook([{ file: { path, text }, tree }], "Notes");
        eachNode(tree, (node) => {
          expect(node.position?.start.offset ?? 0).toBeLessThanOrEqual(text.length);
          if (node.type === "inlineCode" && node.value === "here") expect(text[node.position.start.offset]).toBe("`");
        });
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
      }
    }),
    { seed: 6, numRuns: runs(1000) },
  );
});

test("a place is true after marks above it and beside it have gone", () => {
  const { tree } = read("---\r\na: b\r\n---\r\n%% one\r\ntwo %%\r\n{{note\r\n==a== %%b%% `{x}`\r\n}}");
  expect(tree.children[1].children[0].children.at(-1).position.start).toMatchObject({ line: 7, column: 13 });
});
