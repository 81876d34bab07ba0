import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

const BREAK = "thematicBreak()";

test.each([
  "\\newpage",
  "\\clearpage{}",
  "\\pagebreak",
  "{{< pagebreak >}}",
  "<!-- pagebreak -->",
  "```{=latex}\n\\newpage\n```",
  '<div style="page-break-after: always;"></div>',
  '<div style="break-after:page; visibility: hidden">\n\\pagebreak\n</div>',
  "<p style='page-break-before:always'>&nbsp;</p>",
  '<br style="page-break-before: always">',
  '<div class="page-break"></div>',
])("%j starts a page", (typed) => {
  for (const gap of ["\n", "\n\n"]) {
    const { tree, sketch } = read(["A", typed, "B"].join(gap));
    expect(sketch).toBe(`p(A) ${BREAK} p(B)`);
    expect(tree.children[1]?.data?.hProperties).toHaveProperty("dataNewPage");
  }
});

test.each([
  ["A \\newpage B", `p(A ) ${BREAK} p( B)`],
  ['<div style="page-break-after:always">\n\nA\n\n</div>\n\nB', `p(A) ${BREAK} p(B)`],
  ['A\n\n<h2 style="break-before: page">B</h2>', `p(A) ${BREAK} h2(B)`],
  ['<div style="page-break-inside:avoid; break-after:avoid">\n\nA\n\n</div>', "p(A)"],
  ["`\\newpage` in C:\\newpage", "p(code(\\newpage) in C:\\newpage)"],
  ["A\n\\pagebreak\nB\n\\columnbreak\nC", "p(A) p(B) p(C)"],
])("%j", (text, sketch) => {
  expect(read(text).sketch).toBe(sketch);
});

test("a break does not end the GM's paragraph", () => {
  expect(read("[!gm] A \\newpage B").sketch).toMatch(/^box:gm\(.*B\)+$/);
});
