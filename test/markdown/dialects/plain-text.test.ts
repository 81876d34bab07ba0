import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  [
    "capitals, bullets and indents",
    "COMBAT\n\n     Roll first.\n\n• Hit\n• Miss",
    "h1(COMBAT) p(Roll first.) list(li(p(Hit)) li(p(Miss)))",
    [],
  ],
  ["Markdown in a text file is Markdown", "# A\n\nCOMBAT\n\nB", "h1(A) p(COMBAT) p(B)", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text, "notes.txt")).toMatchObject({ sketch, messages });
});
