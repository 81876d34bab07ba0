import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { checkLinks } from "../../../src/documents/booklet/check-links.ts";
import { classFinder } from "../../../src/documents/booklet/index-classes.ts";
import { bookletViewOf } from "../../../src/documents/booklet/view.ts";
import { wordsFor } from "../../../src/documents/shared/words.ts";
import { ShippedLibrary } from "../../../src/load/library.ts";
import { bookOf, markdownTable } from "../../support/books.ts";

const TABLE = markdownTable(["a"], [[1]]);

function set(source, edition = "players", more = {}) {
  const { chapters } = bookletViewOf({ ...bookOf(source), ...more }, edition, new Report());
  const html = chapters.map((chapter) => chapter.html).join("\n");
  const text = html.replace(/<.*?>/gs, "").replace(/\s+/g, " ");
  return { chapters, html, text, index: chapters.at(-1)?.index };
}

function warnings(source) {
  const report = new Report();
  checkLinks(bookOf(source), report);
  return report.diagnostics.map(({ place, code, message }) => `${place.file.path}:${place.line} ${code} ${message}`);
}

const marked = (terms) => `# A\n\n${terms.map((term) => `<dfn>${term}</dfn>`).join(" ")}\n\n# B`;

describe("references", () => {
  test.each([
    ["[holds](#grappling)", "holds (p. 00)"],
    ["(see [holds](#grappling))", "(see holds, p. 00)"],
    ["[see page](#grappling)", "see page 00"],
    ["[](#grappling)", "Grappling (p. 00)"],
    ["[the fees](#tolls)", "the fees (p. 00)"],
    ["[gone](#nowhere).", "gone."],
  ])("%s reads as %s", (typed, printed) => {
    expect(set(`# A\n\n${typed}\n\n# B\n\n## Grappling\n\nTable: Tolls\n\n${TABLE}`).text).toContain(printed);
  });

  test("a link in a heading adds no page to the contents", () => {
    expect(set("# A\n\n## About [B](#b)\n\n# B").chapters[0].children[0].title).toBe("About B");
  });

  test("files of one name are told apart by their folders, and repeated headings by their numbers", () => {
    const { chapters, html } = set({
      "a/one.md": "# One\n\n[x](../c/notes.md) [y](../c/notes#moves-1) [z](../c/)",
      "b/notes.md": "# B\n\nWords.",
      "c/notes.md": "# C\n\n## Moves\n\nRun.\n\n## Moves\n\nHide.",
      "c/index.md": "# D\n\nWords.",
    });
    const ids = [...html.matchAll(/href="#(.*?)"/g)].map(([, id]) => id);
    // The notes of one folder are the sections of one chapter.
    const [c, d] = chapters.at(-1).children;
    expect([c.title, d.title]).toEqual(["C", "D"]);
    expect(ids).toEqual([c.id, c.children[1].id, d.id]);
  });

  test("a dead link is a warning with its line; a footnote and a link to the web are not", () => {
    const source = {
      "a.md":
        "# A\n\n[w](https://example.org)[^1] [b](b.md#tolls)\n\n[x](b.md#tols)\n\n> [!gm]\n> [y](c.md)\n\n[^1]: So.",
      "b.md": "# B\n\n## Tolls",
    };
    expect(warnings(source)).toEqual([
      expect.stringMatching(/^a.md:5 dead-link .*did you mean "Tolls"/),
      expect.stringMatching(/^a.md:8 dead-link .*c\.md/),
    ]);
  });

  test("a link that shows the players a secret's name is a warning", () => {
    const source =
      "# A\n\n[The traitor](#the-traitor)\n\n[more](#the-traitor)\n\n# B\n\nHi\n\n> [!gm]\n> ## The traitor";
    expect(warnings(source)).toEqual([expect.stringMatching(/^notes.md:3 secret-named/)]);
  });

  test("the shipped rules refer only to rules that exist", () => {
    const ids = new ShippedLibrary(new Report()).ruleIds();
    const named = ids.flatMap((id) => [
      ...readFileSync(`content/rules/${id}.md`, "utf8").matchAll(/\]\(([^)#]+)\.md/g),
    ]);
    expect(named.length).toBeGreaterThan(0);
    expect(named.map(([, id]) => id).filter((id) => !ids.includes(id))).toEqual([]);
  });
});

describe("the index", () => {
  test.each([
    ["en", ["zeal", "The élan", "Ebb", "d10", "d8", "ebbs"], "D: d8 d10; E: Ebb Élan; Z: Zeal"],
    ["pl", ["łuk", "mag", "lina", "żar", "zbroja"], "L: Lina; Ł: Łuk; M: Mag; Z: Zbroja; Ż: Żar"],
    ["de", ["Zwerg", "Öl", "Ork", "Oger", "Axt"], "A: Axt; O: Oger Öl Ork; Z: Zwerg"],
    ["el", ["όπλο", "ορκ", "άλογο", "ξίφος", "ασπίδα"], "Α: Άλογο Ασπίδα; Ξ: Ξίφος; Ο: Όπλο Ορκ"],
  ])("is sorted for %s", (language, terms, sorted) => {
    const { index } = set(marked(terms), "players", { language });
    const groups = index.map(({ letter, entries }) => `${letter}: ${entries.map(({ term }) => term).join(" ")}`);
    expect(groups.join("; ")).toBe(sorted);
  });

  test("is left out when there is next to nothing to list", () => {
    expect(set(marked(["a", "b", "c", "d"])).index).toBeUndefined();
  });

  test("knows a class in the plural and by its own first word, but not inside a longer name", () => {
    const classes = classFinder(["Elf", "Dwarf", "Thief", "Dwarf thief", "Lightfoot halfling", "Magic-user"]);
    expect(classes.within("Dwarves and magic users")).toEqual(["Magic-user", "Dwarf"]);
    expect(classes.within("A dwarf thief’s skills")).toEqual(["Dwarf thief"]);
    expect(classes.within("Half-elves and shelves")).toEqual([]);
    expect(classes.titled("Lightfoots")).toEqual(["Lightfoot halfling"]);
  });
});

describe("boxes", () => {
  test("a stat block has an entry for each bold line, a rule for dashes, and a row of scores", () => {
    const { html } = set(
      "> [!monster] Rat\n> **AC** 9\n> **HD** 1\n> ---\n> Bites.\n>\n> | STR | DEX |\n> |---|---|\n> | 2 | 11 |\n>\n> ### Actions",
    );
    expect(html.match(/class="stat-entry"/g)).toHaveLength(2);
    expect(html).toMatch(/box-title">Rat.*<hr>.*<dt>STR<\/dt><dd>2<\/dd>.*<h3[^>]*>Actions/s);
    expect(html).not.toMatch(/<h2|<table/);
  });

  test("labels, tables and references are in the book's language", () => {
    const source = `# A\n\n> [!warning]\n> x\n\n> [!read-aloud]\n> [y](#b)\n\n# B\n\nTable: Zoll\n\n${TABLE}`;
    expect(set(source, "players", { language: "de-AT" }).text).toMatch(/Achtung x y \(S\. 00\) Tabelle 1 Zoll/);
  });

  test.each(["de", "fr", "es", "it", "pt-BR", "pl", "ru", "EL"])("%s has words of its own", (language) => {
    expect(wordsFor(language).contents).not.toBe(wordsFor("xx").contents);
  });
});

describe("secrets", () => {
  test("a heading with only secrets under it goes with them", () => {
    const { text } = set("# A\n\n## Inn\n\nAle.\n\n## Plot\n\n### Who\n\n> [!gm]\n> Him.\n\n## Empty\n\n# B");
    expect(text.trim()).toBe("Inn Ale. Empty");
  });

  test.each(["audience: gm", 'Audience: "GM"', "audience:\n  - gm", "title: [broken\naudience: gm"])(
    "%j keeps every chapter of a file from the players",
    (front) => {
      const source = { "a.md": "# Open\n\nHi", "b.md": `---\n${front}\n---\n# Plot\n\nOne\n\n# Twist\n\nTwo` };
      expect(set(source).chapters.map(({ title }) => title)).toEqual(["Open"]);
      expect(set(source, "gm").text).toMatch(/For the GM ?One For the GM ?Two/);
    },
  );
});
