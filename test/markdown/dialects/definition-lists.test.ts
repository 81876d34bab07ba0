import { expect, test } from "vitest";
import { fieldsIn } from "../../../src/markdown/front-matter.ts";
import { read } from "../../support/dialects.ts";

test.each([
  ["a blank line under the term", "Turn\n\n:   Ten minutes", "p(b(Turn)⏎Ten minutes)"],
  ["tildes", "Turn\n  ~ Ten minutes\n  ~ A go", "p(b(Turn)⏎Ten minutes⏎A go)"],
  [
    "indented blocks",
    "Turn\n:   A\n\n    | B |\n    |---|\n\n    *C*\n\n        d\n\nE",
    "p(b(Turn)⏎A) table(tr(td(B))) p(i(C)) code(d) p(E)",
  ],
  ["no-break spaces", "Turn\n:\u00a0 A\n\n    B", "p(b(Turn)⏎A) p(B)"],
  ["a second meaning", "Turn\n:\tA\n\n:\tB\n\n\tC", "p(b(Turn)⏎A) p(B) p(C)"],
  ["a list first", "Turn\n:   - A\n    - B", "p(b(Turn)) list(li(p(A)) li(p(B)))"],
  ["a secret first", "Turn\n:   > [!gm]\n    > A", "p(b(Turn)) box:gm(p(A))"],
  ["one in another", "Turn\n:   A\n\n    Round\n    :   B\n\n        C", "p(b(Turn)⏎A) p(b(Round)⏎B) p(C)"],
  ["one in a secret box", "!!! gm\n    Turn\n    :   A\n\n        B\n\n    C", "box:gm(p(b(Turn)⏎A) p(B) p(C))"],
  ["a tilde above verse", "Turn\n\n  ~ A go\n\n| b", "p(b(Turn)⏎A go) p(| b)"],
  ["a tilde for about", "Price\n~ 5 gp", "p(Price\n~ 5 gp)"],
  ["a tilde before a name", "Run away.\n~ Odo", "p(Run away.\n~ Odo)"],
])("%s", (_, text, sketch) => {
  expect(read(text)).toMatchObject({ sketch, messages: [] });
});

test("a title block serves as front matter", () => {
  const { tree, sketch } = read("% Marsh: the\n  Rules\n% Ann; Bo\n% May\n\nText");
  expect(Object.fromEntries(fieldsIn(tree.children[0]))).toEqual({
    title: ["Marsh: the Rules"],
    author: ["Ann, Bo"],
    subtitle: ["May"],
  });
  expect(sketch).toBe("p(Text)");
  expect(read("% of loot is taxed").sketch).toBe("p(% of loot is taxed)");
});
