import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  [
    "wrapped text is Markdown",
    "<div class='wide'>\n    # Lamps\n    **Lit**\n</div>\nOut",
    "h1(Lamps) p(b(Lit)) p(Out)",
    [],
  ],
  [
    "a box may end after its text",
    "<div class='descriptive'>Dusk\nfalls.</div>\n\nOut",
    "box:read-aloud(p(Dusk\nfalls.)) p(Out)",
    [],
  ],
  ["an open box swallows nothing", "<div class='note'>\n\nA\n\n# B", "p(A) h1(B)", []],
  ["an open secret stays one", "<div class='gm'>\n\nA", "box:gm(p(A))", []],
  ["details are a note", "<details><summary>Trap</summary>\nA pit.\n</details>", "box:note[Trap](p(A pit.))", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
