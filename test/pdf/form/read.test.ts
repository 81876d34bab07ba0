import { expect, test } from "vitest";
import { readForm } from "../../../src/pdf/form/read.ts";

/** Reads a PDF with one text field, whose value is written as `source`. */
async function valueOfField(source) {
  const objects = [
    "<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[4 0 R]>>>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>>",
    `<</FT/Tx/T(notes)/V${source}>>`,
  ].map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`);
  const file = `%PDF-1.7\n${objects.join("")}trailer\n<</Root 1 0 R>>\nstartxref\n0\n%%EOF\n`;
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
