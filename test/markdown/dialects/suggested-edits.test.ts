import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test("changes are accepted", () => {
  expect(read("Roll {~~d6~>d8~~}{--, twice--}{++ *once*++}.").sketch).toBe("p(Roll d8 i(once).)");
});
