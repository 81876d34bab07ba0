import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["a comma in bold", "*Big eel**,** evil*", "p(i(Big eel, evil))", []],
  ["a word processor's leavings", "# **Keep**\n\n## \n\n&nbsp;\n\n1\\. \\+2\n\n```\n```", "h1(Keep) p(1. +2)", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
