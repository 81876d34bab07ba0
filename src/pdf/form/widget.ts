import { type PDFContext, type PDFDict, PDFHexString, type PDFRef, PDFString } from "pdf-lib";
import { drawText, drawTick, rounded, textStyle } from "./appearance.ts";
import type { Align, Box, CheckboxField, ComboField, Field, FieldProblem, TextField } from "./field.ts";
import type { FormFont } from "./font.ts";

// Field flags, from the PDF standard's section on interactive forms.
const MULTILINE = 1 << 12;
const COMBO = 1 << 17;
const EDITABLE = 1 << 18;
const NO_SPELL_CHECK = 1 << 22;
const COMMIT_ON_CHOICE = 1 << 26;

const PRINTED = 4;
const QUADDING: Record<Align, number> = { left: 0, centre: 1, right: 2 };

/** What all the widgets of one file share. */
export interface Workbench {
  readonly context: PDFContext;
  readonly font: FormFont;
  /** The resource dictionary that names the embedded font. */
  readonly resources: PDFRef;
}

/** A field and its one widget, which share a dictionary. */
export interface Widget {
  readonly dictionary: PDFDict;
  readonly problems: readonly FieldProblem[];
}

/** Hexadecimal UTF-16: any letter survives, and no bracket can end the string early. */
function pdfText(text: string): PDFHexString {
  return text === "" ? PDFHexString.of("") : PDFHexString.fromText(text);
}

export function rectangle({ x, y, width, height }: Box): number[] {
  return [x, y, x + width, y + height].map(rounded);
}

function appearance({ context, resources }: Workbench, box: Box, operators: string): PDFRef {
  const BBox = rectangle({ ...box, x: 0, y: 0 });
  return context.register(context.stream(operators, { Type: "XObject", Subtype: "Form", BBox, Resources: resources }));
}

function commonEntries(
  field: Field,
  box: Box,
  page: PDFRef,
): Record<string, string | number | number[] | PDFRef | PDFHexString> {
  return {
    Type: "Annot",
    Subtype: "Widget",
    T: pdfText(field.name),
    ...(field.tooltip ? { TU: pdfText(field.tooltip) } : {}),
    Rect: rectangle(box),
    Border: [0, 0, 0],
    F: PRINTED,
    P: page,
  };
}

function checkboxWidget(bench: Workbench, field: CheckboxField, box: Box, page: PDFRef): Widget {
  const state = field.checked ? "Yes" : "Off";
  const dictionary = bench.context.obj({
    ...commonEntries(field, box, page),
    FT: "Btn",
    V: state,
    AS: state,
    AP: { N: { Yes: appearance(bench, box, drawTick(box)), Off: appearance(bench, box, "") } },
  });
  return { dictionary, problems: [] };
}

function textWidget(bench: Workbench, field: TextField | ComboField, box: Box, page: PDFRef): Widget {
  const { operators, fontSize, problems } = drawText(field, box, bench.font);
  const dictionary = bench.context.obj({
    ...commonEntries(field, box, page),
    ...(field.kind === "combo"
      ? { FT: "Ch", Ff: COMBO | EDITABLE | NO_SPELL_CHECK | COMMIT_ON_CHOICE, Opt: field.options.map(pdfText) }
      : { FT: "Tx", Ff: NO_SPELL_CHECK | (field.multiline ? MULTILINE : 0) }),
    V: pdfText(field.value ?? ""),
    Q: QUADDING[field.align ?? "left"],
    DA: PDFString.of(textStyle(fontSize)),
    // Viewers replace what lies between these marks when the value changes.
    AP: { N: appearance(bench, box, `/Tx BMC\n${operators}\nEMC`) },
  });
  return { dictionary, problems };
}

export function makeWidget(bench: Workbench, field: Field, box: Box, page: PDFRef): Widget {
  return field.kind === "checkbox" ? checkboxWidget(bench, field, box, page) : textWidget(bench, field, box, page);
}
