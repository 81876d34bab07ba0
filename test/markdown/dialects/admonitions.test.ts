import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  [
    "MkDocs",
    '!!! warning "Pits"\n    Deep.\n\n    - very\n\nOut',
    "box:warning[Pits](p(Deep.) list(li(p(very)))) p(Out)",
    [],
  ],
  ["an empty title is no label", '!!! caja ""\n    A', "box:(p(A))", []],
  ["colons", ":::tip[Rope]\nBring it.\n:::", "box:tip[Rope](p(Bring it.))", []],
  ["a fence", "```ad-note\ntitle: Oil\n**Burns**\n```", "box:note[Oil](p(b(Burns)))", []],
  ["an exclamation stays", "!!! Run\n\nNow", "p(!!! Run) p(Now)", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
