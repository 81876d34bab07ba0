import { expect, test } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { bookletHtml } from "../../../src/documents/booklet/html.ts";
import { layoutOf } from "../../../src/documents/booklet/layout.ts";
import { manuscriptOf } from "../../../src/documents/booklet/manuscript.ts";
import { outlineOf, withTexts } from "../../../src/documents/booklet/outline.ts";
import { readTemplates } from "../../../src/documents/shared/design/templates.ts";
import { bookOf } from "../../support/books.ts";

const htmlOf = (manuscript) =>
  bookletHtml(manuscript, { layout: layoutOf("a5"), templates: readTemplates("booklet"), styles: [] });
const manuscriptFor = (text) => manuscriptOf(bookOf(text), "players", new Report());

test("an outline and its texts give the whole booklet, whatever the writer has typed", () => {
  const mark = '<template data-text="0"></template>';
  const manuscript = manuscriptFor(
    `---\ntitle: '${mark}'\n---\n# One \`${mark}\`\n\nCosts $& or $1.\n\n# Two\n\n${mark}\n\n\`${mark}\``,
  );
  const { outline, texts } = outlineOf(manuscript);
  expect(htmlOf(outline)).not.toContain("Costs");
  expect(withTexts(htmlOf(outline), texts)).toBe(htmlOf(manuscript));
});

test("a manuscript lists what its texts link to, and whose page they give", () => {
  const { chapters, linked, cited } = manuscriptFor(
    "---\ntitle: T\n---\n# One\n\n## Of [three](#three)\n\nSee [two](#two), [it](#none) and <https://example.org/#a>.\n\n# Two\n\nx\n\n# Three\n\nx",
  );
  const [, two, three] = chapters.map(({ id }) => id);
  expect({ linked, cited }).toEqual({ linked: [three, two], cited: [two] });
});
