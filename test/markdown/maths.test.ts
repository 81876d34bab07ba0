import { expect, test } from "vitest";
import { read } from "../support/dialects.ts";

test.each([String.raw`$a_{1} * b_{2} * \{c\}$`, String.raw`$$x \\ *y*$$`])(
  "%s is kept whole, with a warning",
  (tex) => {
    expect(read(`Rule\n\nIt is ${tex}.`)).toMatchObject({ sketch: `p(Rule) p(It is ${tex}.)`, messages: ["3 maths"] });
  },
);

test.each([
  ["It costs $5, *or* $10.", "p(It costs $5, i(or) $10.)"],
  ["From $5-$10, 3$ or *4*$", "p(From $5-$10, 3$ or i(4)$)"],
  ["$$$ Loot\n\n# Next", "p($$$ Loot) h1(Next)"],
  ["$`{price}`$", "p($code({price})$)"],
])("%j is money", (text, sketch) => {
  expect(read(text)).toMatchObject({ sketch, messages: [] });
});
