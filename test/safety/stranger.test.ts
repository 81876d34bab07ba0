import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { withBrowser } from "../../src/platform/chromium/launch.ts";
import { printHtml } from "../../src/platform/chromium/print.ts";
import { evaluate, folderOf } from "../support/campaign.ts";
import { run } from "../support/cli.ts";
import { readPdf } from "../support/pdf.ts";
import { start } from "../support/process.ts";
import { campaignOf, messagesOf, rule } from "../support/rules.ts";

const PRIVATE = {
  "home/diary.md": "---\nhush: {\n---\n# hush\n\nhush `{hush}`",
  "home/keys.yaml": "hush: hush\nformat: hush",
  "home/campaign.yaml": "hush: hush",
  "home/pay.csv": "hush,hush\nhush,hush,hush",
  "home/own.css": 'body::before { content: "hush" } }',
  "home/booklet/cover.hbs": "hush {{",
  "home/photo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><text y="20">hush</text></svg>',
};

/** A stranger's folder, `gift`, beside the user's own `home`. `links` lead from the one to the other. */
function gift(files, links = {}) {
  const folder = folderOf({
    ...PRIVATE,
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`gift/${name}`, text])),
  });
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(join(folder, "gift", name)), { recursive: true });
    symlinkSync(join(folder, target), join(folder, "gift", name));
  }
  return join(folder, "gift");
}
const campaign = (settings) => ({ "campaign.yaml": `format: 1\ntitle: Gift\n${settings}` });

async function built(source) {
  const out = join(source, "..", "out");
  const { code, stderr } = await run("build", source, "--only", "booklet", "--out", out);
  return { code, stderr, pdf: code === 0 ? await readPdf(readFileSync(join(out, "booklet.pdf"))) : undefined };
}

describe.skipIf(process.platform === "win32")("nothing outside the folder is read or shown", () => {
  const WAYS = [
    ["a rule", "diary.md", (path) => campaign(`rules: ['${path}']`)],
    ["an option", "diary.md", (path) => campaign(`appendix: ['${path}']`)],
    ["a chapter", "diary.md", (path) => campaign(`chapters: ['${path}']`)],
    ["an introduction", "diary.md", (path) => campaign(`introduction: '${path}'`)],
    ["a table", "pay.csv", (path) => ({ ...campaign("rules: [a.md]"), "a.md": rule(`tables: { t: '${path}' }`) })],
    ["a style sheet", "own.css", (path) => campaign(`styles: ['${path}']`)],
    ["an import", "own.css", (path) => ({ ...campaign("styles: [a.css]"), "a.css": `@import "${path}";` })],
    [
      "a background",
      "photo.svg",
      (path) => ({ ...campaign("styles: [a.css]"), "a.css": `p { background: url("${path}") }` }),
    ],
    ["a font", "diary.md", (path) => campaign(`fonts: ['${path}']`)],
    ["templates", "", (path) => campaign(`templates: '${path}'`)],
  ];
  describe.each(WAYS)("as %s", (_, name, filesNaming) => {
    test.each([
      ["by climbing", `../home/${name}`, {}],
      ["by climbing as on Windows", `..\\home\\${name}`, {}],
      ["through a linked folder", `./in/${name}`, { in: "home" }],
      ["through a linked file", `./x-${name}`, { [`x-${name}`]: `home/${name}` }],
    ])("%s", async (_, path, links) => {
      const { code, stderr } = await built(gift(filesNaming(path), links));
      expect([code, stderr]).toEqual([1, expect.stringContaining("outside the folder")]);
      expect(stderr).not.toContain("hush");
    });
  });

  test.each([
    ["campaign.yaml", {}, { "campaign.yaml": "home/keys.yaml" }, "outside the folder"],
    ["a template", campaign("templates: t"), { "t/booklet/cover.hbs": "home/booklet/cover.hbs" }, "outside the folder"],
    ["extends, of text", campaign("extends: ../home/diary.md"), {}, "is not a campaign"],
    ["extends, of other YAML", campaign("extends: ../home/keys.yaml"), {}, "is not a campaign"],
    [
      "extends, of a link",
      campaign("extends: ./base"),
      { "base/campaign.yaml": "home/keys.yaml" },
      "outside the folder",
    ],
  ])("by %s", async (_, files, links, cause) => {
    const { code, stderr } = await built(gift(files, links));
    expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
    expect(stderr).not.toContain("hush");
  });

  test("by notes, which build without it", async () => {
    const notes = [
      "# Open\n\nPlain words.",
      ...["../home/", "in/", ""].flatMap((way) => [
        `![[${way}diary]]`,
        `![[${way}photo.svg]]`,
        `![a](${way}photo.svg)`,
      ]),
      ...["../home/diary.md", "in/diary.md"].flatMap((path) => [
        `[a](${path}#none)`,
        `--8<-- "${path}"`,
        `{% include_relative ${path} %}`,
      ]),
    ];
    const links = {
      in: "home",
      "diary.md": "home/diary.md",
      "photo.svg": "home/photo.svg",
      again: "gift",
      "and again": "gift",
    };
    const source = gift({ "a.md": notes.join("\n\n") }, links);
    execFileSync("mkfifo", [join(source, "pipe.md")]);
    const { code, stderr, pdf } = await built(source);
    expect([code, pdf.text.match(/Plain words/g)]).toEqual([0, ["Plain words"]]);
    expect(stderr).toMatch(/diary\.md" leads outside the folder/);
    expect(stderr).toMatch(/pipe\.md" is a device or a pipe/);
    expect(stderr + pdf.text).not.toMatch(/hush/i);
  });

  test.each(["rules: [pipe.md]", "styles: [pipe.md]", "fonts: [pipe.md]", "extends: pipe.md"])(
    "a pipe is not waited on: %s",
    async (settings) => {
      const source = gift(campaign(settings));
      execFileSync("mkfifo", [join(source, "pipe.md")]);
      expect(await built(source)).toMatchObject({ code: 1, stderr: expect.stringContaining("pipe.md") });
    },
  );

  test("but a link that stays inside is followed", () => {
    const source = gift(
      { ...campaign("rules: [b.md]"), "old/a.md": rule("define: { x: 3 }") },
      { "b.md": "gift/old/a.md" },
    );
    expect(evaluate(source, "x")).toBe("3");
  });
});

/** A server of our own, which notes every connection, whether or not a request follows. */
async function listening() {
  const connections = [];
  const server = createServer((_, response) => response.end()).on("connection", (socket) => connections.push(socket));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, connections };
}

test("no script in notes runs, and nothing that they name is fetched", async () => {
  const { origin, connections } = await listening();
  const ran = "document.body.append('R' + 'AN')";
  const source = gift({
    "a.md": `# Notes\n\n![a far map](${origin}/a.png) ![near](b.svg) [go](javascript:${encodeURIComponent(ran)})

<script>${ran}</script>

<img src="${origin}/c.png" onerror="${ran}"> <iframe src="${origin}/d"></iframe> <link rel="stylesheet" href="${origin}/e.css">

<p style="background: url(${origin}/f.png)">Last words.</p>`,
    "b.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>fetch("${origin}/g")</script><image href="${origin}/h.png"/></svg>`,
  });
  const { stderr, pdf } = await built(source);
  expect(pdf.text).toMatch(/a far map.*Last words/s);
  expect(pdf.text).not.toContain("RAN");
  expect(stderr).toContain("nothing is ever fetched");
  expect(pdf.pages.flatMap(({ links }) => links.flatMap(({ url }) => url ?? [])).join()).not.toContain("javascript");
  expect(connections).toEqual([]);
});

test("a page that got past every check could still open no connection", async () => {
  const { origin, connections } = await listening();
  const html = `<link rel="preconnect" href="${origin}"><link rel="prefetch" href="${origin}/a"><p>Quiet</p>
    <style>@import "${origin}/b.css"; p { background: image-set("${origin}/c.png" 1x) }</style><iframe src="${origin}/d"></iframe>`;
  expect((await readPdf(await withBrowser((browser) => printHtml(browser, html)))).text).toContain("Quiet");
  expect(connections).toEqual([]);
});

describe("JavaScript's objects are out of reach", () => {
  const table = "<!-- table: t -->\n| k | v |\n| - | - |\n| a | 1 |\n";
  test.each([
    "constructor",
    "constructor(1)",
    "__proto__",
    "toString()",
    't["a"].constructor',
    '"a".length',
    "[1].map",
    "process.env",
    "constructor[1]",
  ])("of the formula %s", (formula) => {
    const messages = messagesOf(campaignOf({ "a.md": rule("name: A", `${table}\n\`{${formula}}\``) }));
    expect(messages).toEqual([expect.stringMatching(/ (?:unknown-\w+|wrong-type): /)]);
  });

  test("and their names are names like any other", () => {
    const source = campaignOf({
      "a.md": rule("define: { constructor: 2, __proto__: 3, valueOf: constructor * __proto__ }"),
    });
    expect(evaluate(source, "valueOf")).toBe("6");
  });

  test.each(["{{title.constructor.name}}", '{{lookup title "constructor"}}', "{{#with __proto__}}a{{/with}}"])(
    "of the template %s",
    async (text) => {
      const { code, stderr } = await built(gift({ ...campaign("templates: t"), "t/booklet/cover.hbs": text }));
      expect([code, stderr]).toEqual([1, expect.stringMatching(/cover\.hbs:1:\d+: error/)]);
    },
  );
});

describe("a stranger does not choose where output goes", () => {
  const filesUnder = (folder) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".pdf"));

  test.each([
    ["a title", { "campaign.yaml": "format: 1\ntitle: ../../home/x\nchapters: [a.md]", "a.md": "A" }, ".", "gift"],
    ["a file's name", { "...md": "A" }, "...md", "...md"],
  ])("by %s", async (_, files, named, folder) => {
    const source = gift(files);
    expect(await start(["build", named, "--only", "booklet"], { cwd: source }).ended).toMatchObject({ code: 0 });
    expect(filesUnder(dirname(source))).toEqual([join("gift", "output", folder, "booklet.pdf")]);
  });

  test.skipIf(process.platform === "win32")("by a link called output", async () => {
    const source = gift({ ...campaign("chapters: [a.md]"), "a.md": "A" }, { output: "home" });
    const { code, stderr } = await start(["build", "."], { cwd: source }).ended;
    expect([code, stderr, filesUnder(dirname(source))]).toEqual([1, expect.stringContaining("--out"), []]);
  });
});
