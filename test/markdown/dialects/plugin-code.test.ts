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
  [
    "the note's name",
    "# `=this.file.name`\n`= this.file.link` <% tp.file.title %> `$= dv.current().file.name`",
    expect.stringMatching(/^h1\(notes<a.* p\(notes notes notes\)$/),
    [],
  ],
  [
    "its front matter",
    '---\nHome Town: "[[Ford|the ford]]"\n---\n`=this.home-town`, `=this["Home Town"]`',
    "p(the ford, the ford)",
    [],
  ],
  ["its fields", "Toll:: 3 sp\n\nPay `=this.toll`.", "p(b(Toll) 3 sp) p(Pay 3 sp.)", []],
  [
    "no field of the GM's",
    "> [!gm]\n> Odd.\n> [thief:: Ann]\n\nIt is `=this.thief`.",
    expect.stringContaining("p(It is .)"),
    ["5 not-run"],
  ],
  ["what only Obsidian knows", "On `=this.file.mtime`.", "p(On .)", ["1 not-run"]],
  ["other code stays", "`= 3`", "p(code(= 3))", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
