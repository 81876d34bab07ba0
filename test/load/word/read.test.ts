import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import JSZip from "jszip";
import { expect, test } from "vitest";
import { diagnosticJson } from "../../../src/diagnostics/format.ts";
import { Report } from "../../../src/diagnostics/report.ts";
import { openProject, projectReader } from "../../../src/load/open.ts";
import { folderOf } from "../../support/campaign.ts";
import { sketch } from "../../support/dialects.ts";
import { para, picture, wordFile } from "../../support/word.ts";

function open(files, name = "") {
  const report = new Report();
  const passages = openProject(join(folderOf(files), name), report)?.source.passages ?? [];
  return {
    printed: passages.map(({ file, tree }) => `${basename(file.path)}: ${sketch(tree)}`),
    messages: report.diagnostics.map(diagnosticJson),
  };
}

test("a Word file is printed among the notes, and its lock file is passed over", async () => {
  const files = { "a.md": "[[combat]]", "Combat.DOCX": await wordFile(para("Hit.")), "~$ombat.docx": "x" };
  expect(open(files)).toEqual({
    printed: ["a.md: p(link[Combat.DOCX](combat))", "Combat.DOCX: p(Hit.)"],
    messages: [],
  });
});

test("one that is saved again is read again, and a message about it has no line", async () => {
  const path = join(folderOf({ "a.docx": await wordFile(para("Old.")) }), "a.docx");
  const [reader, report] = [projectReader(path), new Report()];
  expect(sketch(reader(new Report()).source.passages[0].tree)).toBe("p(Old.)");
  writeFileSync(path, await wordFile(para("New.") + para(picture("emf"))));
  expect(sketch(reader(report).source.passages[0].tree)).toBe("p(New.)");
  expect(report.diagnostics.map(diagnosticJson)).toMatchObject([{ line: null, near: 'after "New."' }]);
});

test("another word processor's file gets a warning, until it has been saved as one that is printed", () => {
  const { messages } = open({ "a.md": "A", "a.odt": "x", "b.gdoc": "{}", "c.pages/Index.zip": "x", "d.doc": "x" });
  expect(messages.map(({ severity, hint }) => `${severity} ${hint}`)).toEqual(
    [/^warning .*Google Docs/, /^warning .*Pages/, /^warning .*\.docx/].map((hint) => expect.stringMatching(hint)),
  );
  expect(open({ "a.rtf": "{\\rtf1 A}" }, "a.rtf").messages).toMatchObject([
    { severity: "error", hint: expect.stringContaining(".docx") },
  ]);
});

const zipOf = (name: string, text: string): Promise<Buffer> =>
  new JSZip()
    .file(name, text)
    .generateAsync({ type: "nodebuffer", compression: "DEFLATE", compressionOptions: { level: 1 } });

test.each([
  ["cut short", async () => (await wordFile(para("A"))).subarray(0, 300), "is damaged"],
  ["of another kind", () => zipOf("xl/workbook.xml", "<workbook/>"), "is damaged"],
  ["with broken XML", () => wordFile("<w:p><w:r>"), "is damaged"],
  ["with a password", async () => Buffer.from("d0cf11e0a1b11ae1", "hex"), "has a password"],
  ["that unpacks to too much", () => zipOf("word/document.xml", " ".repeat(45_000_000)), "holds too much"],
  ["with too many tags", () => zipOf("word/document.xml", "<a/>".repeat(2_100_000)), "holds too much"],
])("a file %s is an error", async (_, bytes, words) => {
  expect(open({ "a.docx": await bytes() }, "a.docx").messages).toMatchObject([
    { severity: "error", message: expect.stringContaining(words) },
  ]);
});
