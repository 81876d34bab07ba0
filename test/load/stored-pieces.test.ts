import { expect, test } from "vitest";
import { piecesOf, withStoredPieces } from "../../src/load/stored-pieces.ts";

/** Reads a source of one file with the given pieces, and gives those that had to be parsed. */
function parsedIn(source, keys) {
  const parsed = [];
  withStoredPieces(source, () => {
    const remember = piecesOf("a.md");
    for (const key of keys) expect(remember(key, () => parsed.push(key) && `tree of ${key}`)).toBe(`tree of ${key}`);
  });
  return parsed;
}

test("a reading parses only the pieces that the one before did not have", () => {
  expect(parsedIn("one", ["a", "b", "a"])).toEqual(["a", "b"]);
  expect(parsedIn("one", ["a", "c"])).toEqual(["c"]);
  expect(parsedIn("one", ["a", "b", "c"])).toEqual(["b"]);
});

test("a source that is no longer in memory has its pieces from the disk", () => {
  parsedIn("two", ["a", "b"]);
  expect(parsedIn("three", ["a"])).toEqual(["a"]);
  expect(parsedIn("two", ["a", "c"])).toEqual(["c"]);
});
