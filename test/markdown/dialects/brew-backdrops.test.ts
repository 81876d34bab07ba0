import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

const V3 = "```metadata\nrenderer: V3\n```\n";

test.each([
  [
    "{{imageMaskCorner4,--offsetX:5%\n  ![](https://example.org/a.png){height:50%}\n}}\n\nA",
    "p(A)",
    ["5 remote-image"],
  ],
  ["{{position:absolute,top:0\n![](https://example.org/a.png)\n}}\n\nA", "p(A)", ["5 remote-image"]],
  ["[art]: https://example.org/a.png\n\n![art]{position:absolute}\n\nA", "p(A)", ["6 remote-image"]],
  ["{{imageMaskEdge1\n![Fen](fen.png)\n}}", "p(image[fen.png](Fen))", []],
  ["{{imageMaskEdge1\n}}\n\n![Map](https://example.org/m.png)", "p(image[https://example.org/m.png](Map))", []],
])("%j", (text, sketch, messages) => {
  expect(read(V3 + text)).toMatchObject({ sketch, messages });
});
