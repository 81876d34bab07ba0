import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readForm } from "../../../../src/platform/pdf/form/read.ts";

const field = (source) => `<</FT/Tx/T(notes)/V${source}>>`;

/** The start of a PDF whose fourth object is a text field, with its value written as `source`. */
function bodyWith(source) {
  const objects = [
    "<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[4 0 R]>>>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>>",
    field(source),
  ].map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`);
  return `%PDF-1.7\n${objects.join("")}`;
}

const valueOfField = (source) => notesIn(`${bodyWith(source)}trailer\n<</Root 1 0 R>>\nstartxref\n0\n%%EOF\n`);

async function notesIn(file) {
  const form = await readForm(Buffer.from(file, "latin1"));
  return typeof form === "string" ? { form } : form.values.get("notes");
}

test.each([
  ["hexadecimal over several lines", "< FEFF0416\r\n04 43043A >", "Жук"],
  ["lines that are continued", "(a\\\r\nb\\\rc\\\nd)", "abcd"],
  ["a backslash that ends a line of the text", "(a\\\\\r\nb)", "a\\\nb"],
  ["PDF's own encoding", "(\\225ukasz \\204 \xe9)", "Łukasz — é"],
  ["UTF-8", "<EFBBBFD096>", "Ж"],
  ["words that only look like encryption", "(/Encrypt 5 0 R)", "/Encrypt 5 0 R"],
])("a value written as %s", async (_, source, text) => {
  expect(await valueOfField(source)).toBe(text);
});

test("a value longer than a call can have arguments", async () => {
  expect(await valueOfField(`(${"a".repeat(200_000)})`)).toHaveLength(200_000);
});

describe("a file that still has an old copy of a field, after the saved one", () => {
  const packed = `4 0 ${field("(old)")}`;
  const stream = `5 0 obj\n<</Type/ObjStm/N 1/First 4/Length ${packed.length}>>\nstream\n${packed}\nendstream\nendobj\n`;
  const body = bodyWith("(saved)") + stream;
  const withTable = (file, first, offsets, more = "") => {
    const lines = offsets.map((offset) => `${String(offset).padStart(10, "0")} 00000 n \n`).join("");
    const table = `xref\n0 1\n0000000000 65535 f \n${first} ${offsets.length}\n${lines}`;
    return `${file}${table}trailer\n<</Root 1 0 R${more}>>\nstartxref\n${file.length}\n%%EOF\n`;
  };
  const offsets = [1, 2, 3, 4, 5].map((number) => body.indexOf(`${number} 0 obj`));
  const saved = withTable(body, 1, offsets);
  const updated = (number, object) =>
    withTable(`${saved}${number} 0 obj\n${object}\nendobj\n`, number, [saved.length], `/Prev ${body.length}`);

  /** Appends object 9, a cross-reference stream of these entries by object number. */
  const withStream = (file, entries, { more = "", isPredicted = false } = {}) => {
    const plain = Object.values(entries).map(([type, where]) => [type, where >> 8, where & 255]);
    const lessAbove = (row, at) => [2, ...row.map((byte, column) => byte - (plain[at - 1]?.[column] ?? 0))];
    const data = deflateSync(Buffer.from((isPredicted ? plain.map(lessAbove) : plain).flat())).toString("latin1");
    const index = Object.keys(entries).map((number) => `${number} 1`);
    const predictor = isPredicted ? "/DecodeParms<</Predictor 12/Columns 3>>" : "";
    const keys = `/Type/XRef/Size 10/Root 1 0 R/W[1 2 0]/Index[${index.join(" ")}]/Filter/FlateDecode${predictor}${more}`;
    const object = `9 0 obj\n<<${keys}/Length ${data.length}>>\nstream\n${data}\nendstream\nendobj\n`;
    return `${file}${object}startxref\n${file.length}\n%%EOF\n`;
  };
  const entries = Object.fromEntries(offsets.map((offset, at) => [at + 1, [1, offset]]));
  const streamed = withStream(body, entries);
  const afterTable = withStream(
    `${saved}6 0 obj\nnull\nendobj\n`,
    { 6: [1, saved.length] },
    { more: `/Prev ${body.length}` },
  );
  const hybrid = withTable(streamed, 1, offsets.slice(0, 3), `/XRefStm ${body.length}`);
  const repacked = bodyWith("(older)") + stream.replace("(old)", "(new)") + stream.replace("5 0 obj", "6 0 obj");

  test.each([
    ["with its cross-references in a stream", streamed, "saved"],
    ["with a predictor on that stream", withStream(body, entries, { isPredicted: true }), "saved"],
    ["with a stream appended to its table", afterTable, "saved"],
    ["with a table that leaves the field to a stream", hybrid, "saved"],
    ["with the saved copy packed too", withStream(repacked, { ...entries, 4: [2, 5] }), "new"],
    ["with a stream that is wrong", withStream(body, { ...entries, 4: [1, offsets[3] + 9] }), "old"],
    ["as it is", saved, "saved"],
    ["with a change to something else appended", updated(6, "null"), "saved"],
    ["with a change to that field appended", updated(4, field("(newer)")), "newer"],
    ["with a table that leads back to itself", withTable(body, 1, offsets, `/Prev ${body.length}`), "saved"],
    ["with a table that is wrong", withTable(body, 1, offsets.toReversed()), "old"],
  ])("%s", async (_, file, text) => {
    expect(await notesIn(file)).toBe(text);
  });

  const withRawStream = (keys, contents) =>
    `${body}6 0 obj\n<<${keys}/Length ${contents.length}>>\nstream\n${contents}\nendstream\nendobj\n`;

  test("is damaged if the saved copy cannot be read", async () => {
    const file = withRawStream("", "4 0 obj }");
    const broken = withTable(file, 1, offsets.with(3, file.lastIndexOf("4 0 obj")));
    expect(await notesIn(broken)).toEqual({ form: "damaged" });
  });

  test("is read as it lies if its last offset leads to a picture", async () => {
    const file = withRawStream("/Filter/DCTDecode", "picture");
    expect(await notesIn(`${file}trailer\n<</Root 1 0 R>>\nstartxref\n${body.length}\n%%EOF\n`)).toBe("old");
  });
});
