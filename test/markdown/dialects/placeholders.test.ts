import { expect, test } from "vitest";
import { printedHtml } from "../../support/spec-html.ts";

const printed = (text) => printedHtml(text).replaceAll("&#x3C;", "‹");

test.each([
  "Come at <time> with an <object>.",
  "Use the <table you like best> now.",
  "Give a <summary> and an <address>, to <a friend>.",
  "Press <B> or <P>, and ask the <small> folk.",
  "<i> is initiative.",
  "<summary> goes here.",
  "<table of omens> says so.",
  "<details> are up to you.",
  "Name the <Source> and the <object's owner>.",
])("%j is printed as typed", (text) => {
  expect(printed(`${text}\n\nNext`)).toBe(`<p>${text.replaceAll("<", "‹")}</p><p>Next</p>`);
});

test.each([
  ["<name>\nis **bold**", "<p>‹name> is <strong>bold</strong></p>"],
  ["At <time>noon</time>, or <time>.", "<p>At noon, or ‹time>.</p>"],
  ["<center>\n\nWords", "<p>Words</p>"],
  ["A<br>b `<time>`", "<p>A<br>b <code>‹time></code></p>"],
  ["[a](<my notes>)", '<p><a href="my%20notes">a</a></p>'],
  [
    "<table border><tr><td>A <table of yours></td></tr></table>",
    "<table><tbody><tr><td>A ‹table of yours></td></tr></tbody></table>",
  ],
])("%j", (text, html) => {
  expect(printed(text)).toBe(html);
});
