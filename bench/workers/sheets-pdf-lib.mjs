// The peer of sheets-rulefold.mjs: for each character, pdf-lib loads the same blank, sets the same values and saves.
//
//     node bench/workers/sheets-rulefold.mjs classic 500 output/sheets --prepare    once, untimed
//     node bench/workers/sheets-pdf-lib.mjs output/sheets 500 output/peer drawn     timed
//
// It rolls and works out nothing, touches only the fields that differ from the blank, and takes every quicker setting
// that pdf-lib has. `drawn` gives each value an appearance, as Rulefold does. `undrawn` leaves that to the viewer,
// which is less work than Rulefold does: a viewer that draws no fields then shows an empty sheet.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ParseSpeeds, PDFBool, PDFCheckBox, PDFDocument, PDFDropdown, PDFName, PDFTextField } from "pdf-lib";

const [prepared, count, folder, mode = ""] = process.argv.slice(2);
if (!prepared || !folder || !["drawn", "undrawn"].includes(mode))
  throw new Error("Expected the prepared folder, a count, a folder, and drawn or undrawn.");

const blank = readFileSync(join(prepared, "sheet.pdf"));
const characters = JSON.parse(readFileSync(join(prepared, "values.json"), "utf8"));
if (characters.length < Number(count)) throw new Error(`Only ${characters.length} characters were prepared.`);
mkdirSync(folder, { recursive: true });

for (const [at, values] of characters.slice(0, Number(count)).entries()) {
  const pdf = await PDFDocument.load(blank, { parseSpeed: ParseSpeeds.Fastest, updateMetadata: false });
  const form = pdf.getForm();
  // `getField` would walk the whole form for each name.
  const fields = new Map(form.getFields().map((field) => [field.getName(), field]));
  // Helvetica is far quicker than an embedded font. The few values that it cannot spell are left to the viewer.
  const font = mode === "drawn" ? form.getDefaultFont() : undefined;
  const letters = new Set([10, ...(font?.getCharacterSet() ?? [])]);
  for (const [name, text] of values) {
    const field = fields.get(name);
    if (field instanceof PDFCheckBox) {
      if (text === "yes") field.check();
      else field.uncheck();
      continue;
    }
    if (field instanceof PDFDropdown) field.select(text);
    else if (field instanceof PDFTextField) field.setText(text);
    else throw new Error(`The sheet has no field ${name}.`);
    const isShown = !name.startsWith("rulefold_");
    if (font && isShown && [...text].every((letter) => letters.has(letter.charCodeAt(0))))
      field.updateAppearances(font);
  }
  form.acroForm.dict.set(PDFName.of("NeedAppearances"), PDFBool.True);
  const options = { updateFieldAppearances: false, useObjectStreams: false, objectsPerTick: Number.POSITIVE_INFINITY };
  writeFileSync(join(folder, `${at}.pdf`), await pdf.save(options));
}
