import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

const inPandoc = (text: string) => read(`---\npapersize: a5\n---\n${text}`);

test.each([
  ["5\\,gp, p.~5", "p(5\u00a0gp, p.\u00a05)"],
  ["One\\\\ two\\\\[2mm] three C:\\\\a", "p(One<br>two<br>three C:\\a)"],
  ["H~2~O, 3^rd^, 10^-3^", "p(H<sub>2</sub>O, 3<sup>rd</sup>, 10<sup>-3</sup>)"],
  ["~30 ft, 1~3, ~5/~10, ~~x~~, `a^b^`", "p(~30 ft, 1~3, ~5/~10, delete(x), code(a^b^))"],
  ["[caps]{.smallcaps} [a [b](c)]{.underline}", "p(caps <u>a link[c](b)</u>)"],
  [":material-sword:{ .lg .middle } a", 'p(<span data-sign="sword">🗡</span> a)'],
  ["| one\n|   *two*\n|\n| - three\n  more", "p(one⏎\u00a0\u00a0i(two)⏎\u00a0⏎- three\nmore)"],
  ["| a\n| ---\n| b", "table(tr(td(a)) tr(td(b)))"],
  ["(@) a\n(@good) b\n\nAs (@good).", "list(li(p(a)) li(p(b))) p(As (2).)"],
  ["@tbl:a. [@sec-b; @Fig:c] me@sec:d", "p(link[#tbl-a](??). link[#sec-b](??), link[#Fig-c](??) me@sec:d)"],
])("%j", (text, sketch) => {
  expect(inPandoc(text)).toMatchObject({ sketch, messages: [] });
});

test("with no sign of Pandoc the marks are left as typed", () => {
  expect(read("H~2~O 3^rd^ a\\\\ b\n\n| c\n| d").sketch).toBe("p(H~2~O 3^rd^ a\\ b) p(| c\n| d)");
});

test("a citation, and a reference in a title, are warnings", () => {
  expect(inPandoc("A [see @odo, p. 3]\n\n# After @sec:a").messages.toSorted()).toEqual(["4 citation", "6 dead-link"]);
});

test.each(["A [see [b](c) spy]{.gm} d", "A :gm[spy]{title=b} d"])("%j keeps its secret", (text) => {
  const said = read(text).tree.children[0].children.filter(({ data }) => data?.audience !== "gm");
  expect(said.map(({ value }) => value)).toEqual(["A ", " d"]);
});
