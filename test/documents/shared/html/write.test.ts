import fc from "fast-check";
import { h, s } from "hastscript";
import rehypeStringify from "rehype-stringify";
import { unified } from "unified";
import { expect, test } from "vitest";
import { writeHtml } from "../../../../src/documents/shared/html/write.ts";

test("any tree is written as rehype-stringify writes it", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a \n<>&\"'`é"), maxLength: 5 });
  const properties = fc.record(
    { id: text, className: fc.array(text, { maxLength: 2 }), checked: fc.boolean(), colSpan: fc.nat(2) },
    { requiredKeys: [] },
  );
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 4 },
      text,
      text.map((words) => s("svg", { viewBox: "0 0 1 1" }, s("text", { textAnchor: "end" }, words))),
      fc.tuple(fc.constantFrom("br", "img", "input"), properties).map(([tag, own]) => h(tag, own)),
      fc
        .tuple(fc.constantFrom("p", "td", "pre", "style"), properties, fc.array(tie("node"), { maxLength: 4 }))
        .map(([tag, own, children]) => h(tag, own, children)),
    ),
  }));
  const library = unified().use(rehypeStringify);
  fc.assert(
    fc.property(fc.array(node), (nodes) => {
      const tree = h(null, nodes);
      expect(writeHtml(tree)).toBe(library.stringify(tree));
    }),
    { seed: 1 },
  );
});
