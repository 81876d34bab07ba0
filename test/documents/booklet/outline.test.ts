import { expect, test } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { bookletHtml } from "../../../src/documents/booklet/html.ts";
import { layoutOf } from "../../../src/documents/booklet/layout.ts";
import { outlineOf, withTexts } from "../../../src/documents/booklet/outline.ts";
import { bookletViewOf } from "../../../src/documents/booklet/view.ts";
import { readTemplates } from "../../../src/documents/shared/design/templates.ts";
import { bookOf } from "../../support/books.ts";

const htmlOf = (view) => bookletHtml(view, { layout: layoutOf("a5"), templates: readTemplates("booklet"), styles: [] });
const viewFor = (text) => bookletViewOf(bookOf(text), "players", new Report());

test("an outline and its texts give the whole booklet, whatever the writer has typed", () => {
  const mark = '<template data-text="0"></template>';
  const view = viewFor(
    `---\ntitle: '${mark}'\n---\n# One \`${mark}\`\n\nCosts $& or $1.\n\n# Two\n\n${mark}\n\n\`${mark}\``,
  );
  const { outline, texts } = outlineOf(view);
  expect(htmlOf(outline)).not.toContain("Costs");
  expect(withTexts(htmlOf(outline), texts)).toBe(htmlOf(view));
});

test("a view lists what its texts link to, and whose page they give", () => {
  const { chapters, linked, cited } = viewFor(
    "---\ntitle: T\n---\n# One\n\n## Of [three](#three)\n\nSee [two](#two), [it](#none) and <https://example.org/#a>.\n\n# Two\n\nx\n\n# Three\n\nx",
  );
  const [, two, three] = chapters.map(({ id }) => id);
  expect({ linked, cited }).toEqual({ linked: [three, two], cited: [two] });
});
