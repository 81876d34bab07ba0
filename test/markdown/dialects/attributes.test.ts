import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["Google Docs' id", "# Keep {\\#keep}", 'h1(Keep <a id="keep"></a>)', []],
  [
    "classes go and ids stay",
    "# Keep {#keep}\n\n[a](b){: .btn} c\n{: .wide }",
    'h1(Keep <a id="keep"></a>) p(link[b](a) c)',
    [],
  ],
  ["a class makes a box above or below", "{: .note }\nA\n\nB\n{: .warning}", "box:note(p(A)) box:warning(p(B))", []],
  ["the contents marker goes", "* TOC\n{:toc}\n\nA", "p(A)", []],
  ["other braces stay", "Roll {x=1} or {.5}", "p(Roll {x=1} or {.5})", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
