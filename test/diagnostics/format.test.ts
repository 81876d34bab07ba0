import { expect, test } from "vitest";
import { formatDiagnostic } from "../../src/diagnostics/format.ts";
import { offsetOf, placeAt } from "../../src/diagnostics/place.ts";
import { Fault, Report } from "../../src/diagnostics/report.ts";
import { nearest } from "../../src/diagnostics/words.ts";

const file = { path: "rule.md", text: "one\n\nadd: levle\n" };
const framed = (place) => formatDiagnostic({ severity: "error", code: "x", message: "wrong", hint: "Mend it.", place });

test("a message has its place, the marked line and a hint", () => {
  expect(framed(placeAt(file, 10, 5)).split("\n")).toEqual([
    "rule.md:3:6: error: wrong",
    "  3 | add: levle",
    "    |      ^^^^^",
    "  hint: Mend it.",
  ]);
});

test("a long line is cut round the fault, with the mark still under it", () => {
  const text = `${"a".repeat(500)}X${"a".repeat(500)}`;
  const [, line, marks] = framed(placeAt({ path: "long.md", text }, 500, 1)).split("\n");
  expect(line.length).toBeLessThan(120);
  expect(line[marks.indexOf("^")]).toBe("X");
});

test("control characters do not reach the terminal", () => {
  expect(framed(placeAt({ path: "a.md", text: "\u001b[2Jb" }, 4))).not.toContain("\u001b");
});

test("every offset has a place that leads back to it", () => {
  for (let offset = 0; offset <= file.text.length; offset++) expect(offsetOf(placeAt(file, offset))).toBe(offset);
});

test("a report is in reading order, and says each thing once", () => {
  const report = new Report();
  for (const offset of [10, 0, 10, 5]) report.warn("x", placeAt(file, offset), "odd");
  expect(report.diagnostics.map(({ place }) => offsetOf(place))).toEqual([0, 5, 10]);
  expect(report.failed).toBe(false);
});

test("an attempt records a Fault, and lets a bug through", () => {
  const report = new Report();
  const throwing = (error) => () => {
    throw error;
  };
  report.attempt(throwing(new Fault("x", "wrong")), placeAt(file, 5));
  expect(report.errors).toMatchObject([{ message: "wrong", place: { line: 3 } }]);
  expect(() => report.attempt(throwing(new TypeError("bug")))).toThrow("bug");
});

test.each([
  ["dxe", "dex"],
  ["Levl", "level"],
  ["poison", "save_poison"],
  ["banana", undefined],
])("%s is a slip for %s", (word, meant) => {
  expect(nearest(word, ["dex", "level", "save_poison"])).toBe(meant);
});

test("a run stops guessing among many names once it has made very many guesses, and the next run starts afresh", () => {
  const many = Array.from({ length: 5000 }, (_, at) => `a_rather_longer_name_${at}`).concat("dexterity");
  const guessesInARun = (count) =>
    new Report().attempt(() => [
      ...Array.from({ length: count }, () => new Report().attempt(() => nearest("dexterty", many))),
      nearest("levle", ["class", "level"]),
    ]);
  const guesses = guessesInARun(1000);
  expect([guesses[0], guesses[99], guesses[999], guesses[1000]]).toEqual([
    "dexterity",
    "dexterity",
    undefined,
    "level",
  ]);
  expect(guessesInARun(1)).toEqual(["dexterity", "level"]);
});
