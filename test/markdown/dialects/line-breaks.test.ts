import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["labels keep their lines", "**Hit**: a\n**Miss:** b", "p(b(Hit): a⏎b(Miss:) b)", []],
  ["a vault's short lines do", "%% vault %%\nTall\nGrim", "p(Tall⏎Grim)", []],
  ["plain Markdown's do not", "Tall\nGrim", "p(Tall\nGrim)", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
