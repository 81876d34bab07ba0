import { PDFDocument, PDFName, type PDFPage, type PDFRef, PDFString } from "pdf-lib";
import { Fault } from "../../diagnostics/report.ts";
import { listed, quoted } from "../../diagnostics/words.ts";
import { textStyle } from "./appearance.ts";
import type { Blank } from "./blank.ts";
import type { Field, FieldProblem } from "./field.ts";
import { embedFont, FONT_KEY, type FormFont } from "./font.ts";
import { addSheetPages, embedBlank } from "./pages.ts";
import { makeWidget, type Workbench } from "./widget.ts";

export interface Form {
  readonly blank: Blank;
  readonly font: FormFont;
  /** One for each box of the blank. On each page, the Tab key visits them in this order. */
  readonly fields: readonly Field[];
  readonly title: string;
  /** Such as `en-GB`. */
  readonly language?: string;
}

export interface WrittenForm {
  readonly pdf: Uint8Array;
  readonly problems: readonly FieldProblem[];
}

function refuse(code: string, names: readonly string[], message: string, hint: string): void {
  if (names.length > 0) throw new Fault(code, `${message} ${listed([...new Set(names)].map(quoted))}`, { hint });
}

function checkFields(fields: readonly Field[], blank: Blank): void {
  const names = fields.map((field) => field.name);
  const lastUse = new Map(names.map((name, at) => [name, at]));
  refuse(
    "form-field-name",
    names.filter((name) => name === "" || name.includes(".")),
    "a field on the sheet cannot be named",
    "Give it a name with no full stop in it.",
  );
  refuse(
    "form-field-repeated",
    names.filter((name, at) => lastUse.get(name) !== at),
    "the sheet has more than one field named",
    "Give each field a name of its own.",
  );
  refuse(
    "form-box-missing",
    names.filter((name) => !blank.boxes.has(name)),
    "the printed sheet has no box for",
    "Each field needs a link in the template that has a width and a height, and lies on the page.",
  );
  refuse(
    "form-field-missing",
    [...blank.boxes.keys()].filter((name) => !lastUse.has(name)),
    "the sheet has a box but no field for",
    "Remove the link from the template, or correct its name.",
  );
}

/** Puts the fields on one copy of the sheet. */
function addFields(
  bench: Workbench,
  pages: readonly PDFPage[],
  blank: Blank,
  fields: readonly Field[],
): { references: PDFRef[]; problems: FieldProblem[] } {
  const references: PDFRef[] = [];
  const problems: FieldProblem[] = [];
  for (const field of fields) {
    const box = blank.boxes.get(field.name);
    const page = box && pages[box.page];
    if (!box || !page) throw new Error(`the field "${field.name}" was not checked against the blank`);
    const widget = makeWidget(bench, field, box, page.ref);
    const reference = bench.context.register(widget.dictionary);
    // With no /Tabs entry, viewers tab through a page's annotations in their order.
    page.node.addAnnot(reference);
    references.push(reference);
    problems.push(...widget.problems);
  }
  return { references, problems };
}

/** Makes a fillable PDF of a blank. It holds no date or random id, so the same form gives the same bytes. */
export async function writeForm({ blank, font, fields, title, language }: Form): Promise<WrittenForm> {
  checkFields(fields, blank);
  const document = await PDFDocument.create({ updateMetadata: false });
  document.setTitle(title, { showInWindowTitleBar: true });
  document.setCreator("Rulefold");
  if (language) document.catalog.set(PDFName.of("Lang"), PDFString.of(language.replace(/[^A-Za-z0-9-]/g, "")));

  const { context } = document;
  const resources = context.register(context.obj({ Font: { [FONT_KEY]: embedFont(context, font) } }));
  const pages = addSheetPages(document, blank, await embedBlank(document, blank));
  const { references, problems } = addFields({ context, font, resources }, pages, blank, fields);
  const acroForm = context.obj({ Fields: references, DR: resources, DA: PDFString.of(textStyle()) });
  document.catalog.set(PDFName.of("AcroForm"), context.register(acroForm));

  return { pdf: await document.save({ updateFieldAppearances: false, objectsPerTick: Infinity }), problems };
}
