import { expect, test } from "vitest";
import { read } from "../support/dialects.ts";

test.each([
  ["a call with no note", "One\ntwo[^a]", "p(One\ntwo[^a])", ["2 missing-footnote"]],
  ["a note with no call", "One\n\n[^a]: Spare", "p(One) p(Spare)", ["3 unused-footnote"]],
  ["an empty note", "A[^a]\n\n[^a]:", "p(AfootnoteReference()) footnoteDefinition()", ["3 empty-footnote"]],
  [
    "a label that is used twice",
    "A[^a]\n\n[^a]: One\n[^A]: Two",
    "p(AfootnoteReference()) footnoteDefinition(p(One)) p(Two)",
    ["4 unused-footnote"],
  ],
  ["a call in a comment", "A %% b[^a] %%\n\n[^a]: Hidden", "p(A)", ["3 hidden-footnote"]],
  ["a call that is escaped, or code", "\\[^a] `[^b]`", "p([^a] code([^b]))", []],
])("%s", (_, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
