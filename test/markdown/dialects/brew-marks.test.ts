import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  [
    "a backdrop goes",
    "\\page\n<img src='https://example.org/a.png' style='position:absolute'>\nA",
    "p(A)",
    ["2 remote-image"],
  ],
  ["breaks and spacers go", "A\n\\page\nB\n\\column\nC\n:\nD\n\\pagebreakNum", "p(A) p(B) p(C) p(D)", []],
  ["a heading needs no space", "\\page\n\n#Lamps", "h1(Lamps)", []],
  ["raised text", "{{pageNumber,auto}}\n\n3^rd^", "p(3<sup>rd</sup>)", []],
  ["variables", "{{pageNumber,auto}}\n\n[foe]: the Eel King\n\nFear $[foe].", "p(Fear the Eel King.)", []],
  ["elsewhere carets and code stay", "2^n^\n\n```\n\\page\n```", "p(2^n^) code(\\page)", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
