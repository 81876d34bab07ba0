import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["double colons", "Speed :: 30\n**Size** :: Small", "p(b(Speed) 30⏎b(Size) Small)", []],
  ["a colon below", "Turn\n: Ten minutes", "p(b(Turn)⏎Ten minutes)", []],
  ["a scope stays", "std::vector", "p(std::vector)", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
