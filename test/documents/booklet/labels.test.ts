import { expect, test } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { checkLinks } from "../../../src/documents/booklet/check-links.ts";
import { bookletViewOf } from "../../../src/documents/booklet/view.ts";
import { bookOf } from "../../support/books.ts";

const table = (caption: string): string => `| a |\n|---|\n| b |\n\nTable: ${caption}`;
const REST = [
  "# Arms\\label{ch}",
  `> [!gm]\n${table("Spies\\label{spies}").replace(/^/gm, "> ")}`,
  "## Blades\n\\label{blades}",
  table("Prices \\label{arms}"),
  "Words.",
  table("Table 4–2: Oil {#tbl:oil}"),
].join("\n\n");
const bookWith = (text: string) => bookOf(`# Start\n\n${text}\n\n${REST}`);

function printed(text: string, edition = "players"): string {
  const [first] = bookletViewOf(bookWith(text), edition, new Report()).chapters;
  return first.html
    .replace(/<[^<>]*>/g, "")
    .replaceAll("\u00a0", " ")
    .replaceAll(" (p. 00)", "*");
}

test.each([
  ["Table~\\ref{arms}", "Table 1*"],
  ["See \\autoref{arms} and @tbl:oil", "See Table 1* and Table 4–2*"],
  ["Chapter \\ref{ch}, or \\ref{ch}", "Chapter 2*, or Arms*"],
  ["See \\ref{blades}", "See Blades*"],
  ["Table \\ref{spies}, \\ref{nope}", "Table ??, ??"],
])("%j prints %j", (text, words) => {
  expect(printed(text)).toBe(words);
});

test("each edition has its own numbers", () => {
  expect(printed("Table \\ref{spies}, Table \\ref{arms}", "gm")).toBe("Table 1*, Table 2*");
});

test("a warning says what is printed", () => {
  const report = new Report();
  checkLinks(bookWith("See \\ref{nope} [](#nope) \\ref{spies}"), report);
  expect(report.diagnostics.map(({ message }) => message.replace(/.*, so /, ""))).toEqual([
    'it is printed as "??"',
    "it is left out",
    'the players read "??" here',
  ]);
});
