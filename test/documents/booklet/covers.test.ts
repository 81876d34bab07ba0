import { expect, test } from "vitest";
import { chaptersFor, coverFor } from "../../../src/documents/booklet/edition.ts";
import { bookOf } from "../../support/books.ts";

const FRONT = "{{frontCover}}\n# Fen\n## Wet tales\n___\n{{banner DRAFT}}\n{{footnote\n  Bring *boots*.\n}}\n\\page\n";
const TEXT = "# Mud\n\nDeep.\n{{footnote Mud}}\n\\page\n";
const titles = (chapters) => chapters.map(({ kind, title }) => `${kind} ${title}`);

test("a brew's covers become the book's, and leave no chapter", () => {
  const book = bookOf(`${FRONT}{{insideCover}}\n# Fen\n## Again\n\\page\n${TEXT}{{backCover}}\n# Sink\nOne.\n:\nTwo.`);
  expect(book).toMatchObject({ title: "Fen", subtitle: "Wet tales" });
  expect(book.covers).toMatchObject({
    front: { banner: "DRAFT", blurb: ["Bring boots."] },
    inside: { subtitle: "Again" },
    back: { title: "Sink", blurb: ["One.", "Two."] },
  });
  expect(titles(book.chapters)).toEqual(["chapter Mud"]);
});

test.each([
  "<div style='margin-top:400px;'></div>\n\n# Fen\n\n<div class='wide'>\n##### Wet\n</div>\n\n\\page\n",
  "<div class='cover-header'>Fen</div>\n\n<div class='cover-footer'>Wet</div>\n\n\\pagebreak\n",
])("so does the older %j", (cover) => {
  const book = bookOf(`${cover}# Mud\n\nDeep.`);
  expect([book.title, book.subtitle ?? book.covers?.front?.blurb[0]]).toEqual(["Fen", "Wet"]);
  expect(titles(book.chapters)).toEqual(["chapter Mud"]);
});

test("a picture of one's own goes on the cover", () => {
  expect(
    bookOf(`{{frontCover}}\n# Fen\n\n![](fen.png){position:absolute}\n\\page\n${TEXT}`).covers?.picture?.source,
  ).toBe("fen.png");
});

test("words that a cover has no room for stay in the book", () => {
  const book = bookOf(`{{frontCover}}\n# Fen\n\n${"Long words. ".repeat(60)}\n\\page\n${TEXT}`);
  expect(titles(book.chapters)).toEqual(["front Fen", "chapter Mud"]);
});

test.each([
  FRONT.replace("Wet tales", "Wet {{gm eel}}")
    .replace("*boots*", "{{gm eel}}")
    .replace("banner DRAFT", "banner,gm eel"),
  `{{partCover}}\n# One\n\nOpen.\n\n{{gm\neel\n}}\n\\page\n`,
  `---\naudience: gm\n---\n${FRONT.replace("boots", "eel")}`,
])("no secret reaches a cover: %j", (cover) => {
  const { title, subtitle, covers, chapters } = coverFor("players", bookOf(cover + TEXT));
  expect(JSON.stringify([title, subtitle, covers, chapters.map(({ page }) => page)])).not.toContain("eel");
});

test("a part cover is a part, with its subtitle", () => {
  const { chapters } = bookOf(`${FRONT}{{partCover}}\n# Part 1\n## Low water\n\\page\n${TEXT}`);
  expect(chapters).toMatchObject([
    { kind: "part", title: "Part 1", page: { subtitle: "Low water" } },
    { title: "Mud" },
  ]);
});

test("a bare first-level heading is a part, in one file or in a file of its own", () => {
  expect(titles(bookOf("# Land\n# Mud\nDeep.\n# Later").chapters)).toEqual(["part Land", "chapter Mud", "back Later"]);
  expect(titles(bookOf({ "1.md": "# Land", "2.md": "# Mud\nDeep." }).chapters)).toEqual(["part Land", "chapter Mud"]);
});

test("a part that holds only secrets is the GM's", () => {
  const { chapters } = bookOf("# Land\n# Mud\nDeep.\n# Plots\n# Eel\n> [!gm]\n> Bites.");
  expect(titles(chaptersFor("players", chapters))).toEqual(["part Land", "chapter Mud"]);
  expect(chaptersFor("gm", chapters)).toHaveLength(4);
});
