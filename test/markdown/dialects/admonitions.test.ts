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
  ["a title among attributes", '::: {.callout-tip title="Two words"}\nA\n:::', "box:tip[Two words](p(A))", []],
  ["an id first", "::: {#a .note title='Oil'} :::\nA\n:::", '<a id="a"></a> box:note[Oil](p(A))', []],
  ["Quarto's heading", "::: callout-warning\n## Pits\nA\n:::", "box:warning[Pits](p(A))", []],
  ["columns are no box", ':::: {.columns}\n::: {.column width="50%"}\nA\n:::\n::::', "p(A)", []],
  ["a second class for the GM", '::: {.note .gm title="Plot"}\nA\n:::', "box:gm[Plot](p(A))", []],
  ["a title for the GM", '::: {.note title="GM"}\nA\n:::', "box:gm[GM](p(A))", []],
  ["the GM's tab", '=== "Player"\n    A\n\n=== "For the GM"\n    B', "box:note[Player](p(A)) box:gm(p(B))", []],
  [
    "a hint beside the players' tab",
    '=== "DM map"\n    A\n=== "Player map"\n    B',
    "box:gm[DM map](p(A)) box:note[Player map](p(B))",
    [],
  ],
  ["a tab between slashes", "/// tab | DM\nA\n///", "box:gm[DM](p(A))", []],
  ["a tab about secrets", '=== "Secret doors"\n    A', "box:note[Secret doors](p(A))", []],
  ["an exclamation stays", "!!! Run\n\nNow", "p(!!! Run) p(Now)", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
