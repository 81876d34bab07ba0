import { expect, test } from "vitest";
import { read } from "../support/dialects.ts";

test.each([
  [
    "cells are joined",
    "{{pageNumber,auto}}\n\n| a | b |\n|-|-|\n| c ||\n| d | e |\n| f ^| g |",
    "table(tr(td(a) td(b)) tr(td(c)) tr(td(d f) td(e)) tr(td(g)))",
    [],
  ],
  ["elsewhere an empty cell is empty", "| a | b |\n|-|-|\n| c ||", "table(tr(td(a) td(b)) tr(td(c) td()))", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
