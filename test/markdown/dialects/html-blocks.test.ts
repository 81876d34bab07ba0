import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  [
    "a lone tag ends with its line",
    "<img src='a.png'\n  width=3>\n## Next",
    "<img src='a.png'   width=3> h2(Next)",
    [],
  ],
  [
    "a table ends with its tag",
    "<table><tr><td>**a**</td></tr></table>\n*b*",
    "<table><tr><td><strong>a</strong></td></tr></table> p(i(b))",
    [],
  ],
  [
    "indented rows are not code",
    "<table>\n\n    <tr><td>a</td></tr>\n</table>",
    "<table> <tr><td>a</td></tr>\n</table>",
    [],
  ],
  ["a heading is a heading", "<h3> Oil </h3>", "h3(Oil)", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});

test.each([
  ["<details>\n  <summary>\nA case\n </summary>\n Test **STR**.\n</details>", "box:note[A case](p(Test b(STR).))"],
  ["<details><summary>A case</summary> Test **STR**.</details>", "box:note[A case](p(Test b(STR).))"],
  ["<ul>\n<li>One</li>\n</ul>\n# Next", "<ul>\n<li>One</li>\n</ul> h1(Next)"],
  ["<figure>\n<figcaption>A **map**</figcaption>", "<figure>\n<figcaption>A <strong>map</strong></figcaption>"],
  ["> One\n<br>\ntwo", "blockquote(p(One\n<br>\ntwo))"],
])("Markdown beside tags is read: %j", (text, sketch) => {
  expect(read(text).sketch).toBe(sketch);
});
