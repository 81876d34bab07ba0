import { expect, test } from "vitest";
import { read } from "../support/dialects.ts";

test.each([
  ["A\n\n[Bounty]: 40gp", ["3 unused-address"]],
  ["A\n\n[spare]: https://example.org\n[//]: # (a remark)\n[comment]: remark", []],
])("%j prints no definition, and warns if one looks like words", (text, messages) => {
  expect(read(text)).toMatchObject({ sketch: "p(A)", messages });
});
