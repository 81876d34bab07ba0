import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["a rule and a quotation are a stat block", "___\n> ## Moth\n> Tiny", "box:statblock[Moth](p(Tiny))", []],
  ["a quotation is a note", "\\page\n\n> ##### Oil\n> Burns", "box:note[Oil](p(Burns))", []],
  ["elsewhere it is a quotation", "---\n\n> ## Oil\n> Burns", "thematicBreak() blockquote(h2(Oil) p(Burns))", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
