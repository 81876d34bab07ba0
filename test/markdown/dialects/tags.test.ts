import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["a line of tags goes", "#npc #town/docks\n\nA", "p(A)", []],
  ["in a sentence a tag is a word", "%% vault %%\nAn #undead in room #3", "p(An undead in room #3)", []],
  ["outside a vault it stays", "Ask in #rules", "p(Ask in #rules)", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
