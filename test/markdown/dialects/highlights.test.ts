import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["marks", "==very *odd*==", "p(<mark>very i(odd)</mark>)", []],
  ["sums stay", "a == b and c == d, x==1 or y==2", "p(a == b and c == d, x==1 or y==2)", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
