import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["a titled list goes", "## Contents\n- [A](#a)\n\n## A", "h2(A)", []],
  ["so do opening lines of links", "[A 1](#a)\n\n[B 2](#b)\n\n[C 3](#c)\n\n[TOC]\n\n# A", "h1(A)", []],
  ["a chest's contents stay", "## Contents\n- Rope", "h2(Contents) list(li(p(Rope)))", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
