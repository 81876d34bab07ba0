import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

const PAGES = "\n\\page\nRuns on.\n\n## Eels\n\n## Old pike\n\\page\n\\page\nLast.";

test.each([
  ["#p2", 'h2(Eels<a id="p2"></a>)'],
  ["#p2-old-pike", 'h2(Old pike<a id="p2-old-pike"></a>)'],
  ["#p3", '<a id="p3"></a> p(Last.)'],
])("%s", (link, target) => {
  expect(read(`See [it](${link}).${PAGES}`).sketch).toContain(target);
});

test("a page that the brew lacks has no target", () => {
  expect(read(`See [it](#p5).${PAGES}`).sketch).not.toContain("<a");
});
