import { expect, test } from "vitest";
import { folderOf } from "../support/campaign.ts";
import { run } from "../support/cli.ts";
import { readNotes } from "../support/notes.ts";

const INCLUDES = {
  "_config.yml": "title: Fen Law\nauthor:\n  name: The reeve\n",
  "_includes/say.md": '{{ include.text }} ({{ include.by | default: "anon" }})\n',
  "_includes/if.md": "{% if include.n == '1' %}\nOne\n{% elsif include.n %}\nMany\n{% else %}\nNone\n{% endif %}\n",
  "_includes/box.html": '<div class="note">\n\n      {{ include.text | markdownify }}\n</div>\n',
  "_includes/outer.md": "{% include say.md text=include.words by=site.author.name %}",
  "_includes/two.md": "{{ include.text }} one\n\n{{ include.text }} two",
  "_includes/loop.md": "{% include loop.md %}{% include loop.md %}",
  "_includes/plot.md": "---\naudience: gm\n---\n## ZQ\n\nZQ",
  "_includes/gm-note.html": "<p>{{ include.text }}</p>",
  "_includes/maybe.md": "{% if include.gm %}ZQ{% endif %}",
};
const page = (text: string, more = {}) => readNotes({ ...INCLUDES, "a.md": text, ...more });

test.each([
  ["quoted values", `{% include say.md text="50% \\"off\\"" by='Ann' %}`, 'p(50% "off" (Ann))'],
  ["a default, and a tag of several lines", '{% include say.md\n   text="Row"\n%}', "p(Row (anon))"],
  [
    "variables",
    "---\nwho: Ann\n---\n{% assign x = site.title | upcase %}\n{% include say.md text=x by=page.who %}",
    "p(FEN LAW (Ann))",
  ],
  [
    "a capture",
    "{% capture x %}\n*{{ site.title }}*\n{% endcapture %}\n{% include say.md text=x %}",
    "p(i(Fen Law) (anon))",
  ],
  ["conditions", '{% include if.md n="1" %} {% include if.md n="2" %} {% include if.md %}', "p(One Many None)"],
  ["HTML", '{% include box.html text="**Mind**" %}', "box:note(p(b(Mind)))"],
  ["one inside another", '{% include outer.md words="Row" %}', "p(Row (The reeve))"],
  ["a list", '- {% include two.md text="A" %}\n- B', "list(li(p(A one) p(A two)) li(p(B)))"],
  ["a cell", '| H |\n|-|\n| {% include two.md text="A" %} |', "table(tr(td(H)) tr(td(A one  A two)))"],
  [
    "code and comments",
    "`{{ site.title }}`{% comment %}{% include loop.md %}{% endcomment %}",
    "p(code({{ site.title }}))",
  ],
])("includes: %s", (_name, text, gm) => {
  expect(page(text)).toMatchObject({ gm, messages: [] });
});

test("a file beside the page is no chapter, and gets no heading", () => {
  const beside = { "b.md": "Hello {{ include.to }}", "c.md": "Bye" };
  expect(page('{% include_relative b.md to="Ann" %}\n\n{% include_relative c.md %}', beside)).toMatchObject({
    gm: "p(Hello Ann) p(Bye)",
    messages: [],
  });
});

test.each([
  ["{% include gone.html %}", "missing-note"],
  ["{% include ../../outside.html %}", "missing-note"],
  ["{% include loop.md %}", "limit"],
  ["{% include say.md text=site.data.x %}", "not-run"],
  ["{{ site.constructor }}", "not-run"],
  ["{{ site.title | pluralize }}", "not-run"],
])("%s is a warning at the page's line", (text, code) => {
  const { gm, messages } = page(`A\n\n${text}`);
  expect([messages, gm.includes("{")]).toEqual([[`a.md:3 ${code}`], false]);
});

test.each([
  "{% include plot.md %}",
  '> [!gm]\n> Hush.\n{% include say.md text="- ZQ" %}',
  '{% include gm-note.html text="ZQ" %}',
  '{% include say.md text="ZQ" audience="gm" %}',
  "{% include maybe.md gm=true %}",
  '> [!gm]\n> {% include two.md text="ZQ" %}',
  '> [!gm]\n{% include two.md text="ZQ" %}',
  '[!gm] {% include two.md text="ZQ" %}',
  '{% include two.md text="ZQ" %}\n{: .gm }',
  '!!! gm\n    {% include two.md text="ZQ" %}',
  '{% if site.gm %}{% include two.md text="ZQ" %}{% endif %}',
  "{% if site.gm %}{% capture x %}ZQ{% endcapture %}{% endif %}\n\n{{ x }}",
  '{% if site.gm %}{% assign x = "ZQ" %}{{ "ZQ" | strip }}{% endif %}\n\n{{ x }}',
])("a secret stays one: %j", (text) => {
  const { gm, players } = page(`Before.\n\n${text}\n\nAfter.`);
  expect([gm.includes("ZQ"), players]).toEqual([true, "p(Before.) p(After.)"]);
});

test.each([
  ["_config.yml", "---\ntitle: Fen Law # ours\n---\n"],
  ["mkdocs.yml", "site_name: 'Fen Law'\nx: !!python/name:a.b\ny: !ENV [A, b]"],
  ["book.toml", '[book]\ntitle = "Fen Law"\n[output.html]\ntitle = "No"'],
  ["hugo.toml", "title = 'Fen Law'"],
  ["_quarto.yml", "book:\n  title: Fen Law"],
])("%s gives the book its title, and the index keeps its own", (name, text) => {
  const { book, messages } = readNotes({ [name]: text, "index.md": "# Welcome\nHello", "b.md": "B" });
  expect([book.title, book.chapters[0].title, messages]).toEqual(["Fen Law", "Welcome", []]);
});

test("damaged settings are a warning", () => {
  const { book, messages } = readNotes({ "_config.yml": "a: b\ntitle: Fen: Law", "index.md": "# Welcome\nHello" });
  expect([book.title, messages]).toEqual(["Welcome", ["_config.yml:2 unread-settings"]]);
});

test("included text is held to the limits of any other", async () => {
  const folder = folderOf({ "_includes/b.md": `${">".repeat(5000)} deep`, "a.md": "A\n\n{% include b.md %}" });
  const { code, stdout, stderr } = await run("check", folder);
  expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(/a\.md:3.*nested more than/)]);
});
