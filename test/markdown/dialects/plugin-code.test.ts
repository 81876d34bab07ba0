import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["dice that touch a word", "`dice: d6`damage", "p(d6 damage)", []],
  [
    "dice with a setting, in a table",
    "| a | b |\n|-|-|\n| `dice: d6|nodice` | c |",
    "table(tr(td(a) td(b)) tr(td(d6) td(c)))",
    [],
  ],
  ["dice", "`dice: 1d6*10|nodice` gp", "p(1d6*10 gp)", []],
  ["queries are not run", "A\n\n```dataview\nLIST\n```", "p(A)", ["3 not-run"]],
  ["a stat block", "```statblock\nname: Moth\nac: 12\n```", "box:statblock[Moth](p(b(AC) 12))", []],
  ["other code stays", "`= 3`", "p(code(= 3))", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
