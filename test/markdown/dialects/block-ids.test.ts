import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["ids go", "Text ^a1b\n\n| a |\n|-|\n| b |\n^t", "p(Text) table(tr(td(a)) tr(td(b)))", []],
  ["a power stays", "Take x ^2", "p(Take x ^2)", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
