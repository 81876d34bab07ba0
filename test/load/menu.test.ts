import { expect, test } from "vitest";
import { sketch } from "../support/dialects.ts";
import { readNotes } from "../support/notes.ts";

const outlineOf = (files: Record<string, string>): string[] =>
  readNotes(files).book.chapters.map(
    ({ title, passages }) => `${title}: ${passages.map(({ tree }) => sketch(tree)).join(" ")}`,
  );

test("a menu's labels title its groups, and the notes that have no title", () => {
  const nav =
    "site_name: Fen\ndocs_dir: text\nx: !!python/name:a.b\nnav:\n  - 'Gear: all': y.md\n  - Combat:\n    - Hitting: z.md\n    - Dying: a.md\n";
  expect(outlineOf({ "mkdocs.yml": nav, "text/y.md": "Y", "text/z.md": "Z", "text/a.md": "# Death\n\nA" })).toEqual([
    "Gear: all: p(Y)",
    "Combat: h2(Hitting) p(Z) h2(Death) p(A)",
  ]);
});

test("so do the links of a summary", () => {
  expect(outlineOf({ "SUMMARY.md": "- [*Hitting*](z.md)\n- [Dying](a.md)", "z.md": "Z", "a.md": "A" })).toEqual([
    "Hitting: p(Z)",
    "Dying: p(A)",
  ]);
});

test("a note that only the menu gives to the GM is the GM's, with a warning", () => {
  const files = {
    "mkdocs.yml": "nav:\n  - GM only:\n    - a.md\n    - b.md",
    "docs/a.md": "A",
    "docs/b.md": "---\naudience: gm\n---\nB",
  };
  expect(readNotes(files).messages).toEqual(["a.md:1 maybe-secret-file"]);
  expect(readNotes(files)).toMatchObject({ gm: "p(A) / p(B)", players: "" });
});
