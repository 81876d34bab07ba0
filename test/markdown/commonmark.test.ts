import { tests as examples } from "commonmark-spec";
import { expect, test } from "vitest";
import { allowedHtml, printedHtml } from "../support/spec-html.ts";

/** The examples of CommonMark 0.31.2 that a booklet prints otherwise, by their numbers. */
const DEPARTURES: Record<string, number[]> = {
  "a line of #tags files a note, and is left out": [64],
  "an empty heading or fence only made space on another program's page": [79, 126, 129, 130, 237],
  "two lines of dashes at the top are empty front matter": [98],
  "a div gives way to what it holds, which is read as Markdown": [
    150, 151, 152, 153, 154, 155, 159, 161, 174, 175, 184, 185, 186, 188, 189,
  ],
  "Markdown beside or inside other tags is read": [162, 163, 164, 165, 166, 177],
  "an indented cell of an HTML table is not code": [191],
  "a tag alone on its lines is HTML, even if it is wrapped or mistyped": [91, 619, 622, 624, 632, 642, 643],
  "a word in angle brackets that nothing closes is a placeholder": [613],
  "a star between two numbers multiplies them": [356],
  "double brackets are a link to a note": [548, 559, 590],
  "a bare address is a link, as in GFM": [602, 606, 608, 611, 612],
};

const withTabs = (text) => text.replaceAll("→", "\t");
const differs = ({ markdown, html }) => printedHtml(withTabs(markdown)) !== allowedHtml(withTabs(html));

test("every example of CommonMark is printed as it prescribes, but for those listed", () => {
  const listed = Object.values(DEPARTURES).flat();
  expect(examples).toHaveLength(652);
  expect(examples.filter(differs).map(({ number }) => number)).toEqual(listed.sort((a, b) => a - b));
});

const table = (head, ...rows) =>
  `<table><thead><tr>${head}</tr></thead>${rows.length ? `<tbody>${rows.map((row) => `<tr>${row}</tr>`).join("")}</tbody>` : ""}</table>`;
const link = (url, words = url) => `<a href="${url}">${words}</a>`;
const HEAD = "<th>Arm</th><th>Cost</th>";
const PIKE = "<td>Pike</td><td>5</td>";

// The package has no examples of what GFM adds, so here is one for each rule of its specification.
test.each([
  ["a table", "| Arm | Cost |\n| --- | --- |\n| Pike | 5 |", table(HEAD, PIKE)],
  [
    "alignment, with no outer bars",
    "Arm | Cost\n:-: | --:\nPike | 5",
    table(
      '<th align="center">Arm</th><th align="right">Cost</th>',
      '<td align="center">Pike</td><td align="right">5</td>',
    ),
  ],
  [
    "an escaped bar",
    "| a\\|b |\n| - |\n| `\\|` **\\|** |",
    table("<th>a|b</th>", "<td><code>|</code> <strong>|</strong></td>"),
  ],
  [
    "a table ends at another block",
    "| Arm | Cost |\n| - | - |\n| Pike | 5 |\n> a | b",
    `${table(HEAD, PIKE)}<blockquote><p>a | b</p></blockquote>`,
  ],
  ["a short row", "| Arm | Cost |\n| - | - |\n| Pike |", table(HEAD, "<td>Pike</td><td></td>")],
  ["a table with no rows", "| Arm | Cost |\n| - | - |", table(HEAD)],
  ["tick boxes", "- [x] Rope\n  - [ ] Oil", "<ul><li><input checked> Rope<ul><li><input> Oil</li></ul></li></ul>"],
  ["struck words", "~~Six~~ five", "<p><del>Six</del> five</p>"],
  ["which end with their paragraph", "~~Six\n\nfive~~", "<p>~~Six</p><p>five~~</p>"],
  [
    "an address with www",
    "See www.example.org/a.b.",
    `<p>See ${link("http://www.example.org/a.b", "www.example.org/a.b")}.</p>`,
  ],
  ["its own brackets", "(https://example.org/a_(b))", `<p>(${link("https://example.org/a_(b)")})</p>`],
  ["an entity after it", "https://example.org/a&b;", `<p>${link("https://example.org/a")}&amp;b;</p>`],
  ["an angle bracket after it", "https://example.org/a<b", `<p>${link("https://example.org/a")}&lt;b</p>`],
  ["a mail address", "Ask gm+1@example.org.", `<p>Ask ${link("mailto:gm+1@example.org", "gm+1@example.org")}.</p>`],
  ["one that ends badly", "gm@example.org-", "<p>gm@example.org-</p>"],
  ["a tag that would swallow the page", "A <xmp> b", "<p>A &lt;xmp> b</p>"],
])("GFM: %s", (_, markdown, html) => {
  expect(printedHtml(markdown)).toBe(allowedHtml(html));
});

test.each([
  ["a line with no bar ends a table", "| Arm | Cost |\n| - | - |\n| Pike | 5 |\nPay", `${table(HEAD, PIKE)}<p>Pay</p>`],
  ["a header need not match its dashes", "| Arm | Cost |\n| - |\n| Pike | 5 |", table(HEAD, PIKE)],
  [
    "no cell is dropped",
    "| Arm | Cost |\n| - | - |\n| Pike | 5 |\n| Bow | 9 | rare |",
    table(`${HEAD}<th></th>`, `${PIKE}<td></td>`, "<td>Bow</td><td>9</td><td>rare</td>"),
  ],
  ["one tilde means about", "~30 or 40~", "<p>~30 or 40~</p>"],
  ["only web and mail addresses can be followed", "ftp://example.org", "<p>ftp://example.org</p>"],
])("unlike GFM, %s", (_, markdown, html) => {
  expect(printedHtml(markdown)).toBe(allowedHtml(html));
});
