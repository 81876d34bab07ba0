import { drawTick, rounded, type TextDrawing, textStyle } from "./appearance.ts";
import type { Align, Box, CheckboxField, ComboField, Field, HiddenField, TextField } from "./field.ts";
import { type PdfFile, pdfText } from "./file.ts";

// Each function gives the entries of the dictionary that a field shares with its one widget.

// Field flags, from the PDF standard's section on interactive forms.
const MULTILINE = 1 << 12;
const COMBO = 1 << 17;
const EDITABLE = 1 << 18;
const NO_SPELL_CHECK = 1 << 22;
const COMMIT_ON_CHOICE = 1 << 26;

const HIDDEN = 2;
const PRINTED = 4;
const QUADDING: Record<Align, number> = { left: 0, centre: 1, right: 2 };

/** What all the widgets of one file share. */
export interface Workbench {
  readonly file: PdfFile;
  /** A reference to the resource dictionary that names the embedded font. */
  readonly resources: string;
  /** References to objects that several widgets use, by what they hold. */
  readonly shared: Map<string, string>;
}

export function rectangle({ x, y, width, height }: Omit<Box, "page">): string {
  return `[${[x, y, x + width, y + height].map(rounded).join(" ")}]`;
}

function once({ shared }: Workbench, key: string, write: () => string): string {
  const reference = shared.get(key) ?? write();
  shared.set(key, reference);
  return reference;
}

function appearance({ file, resources }: Workbench, { width, height }: Box, operators: string): string {
  const bounds = rectangle({ x: 0, y: 0, width, height });
  return file.stream(`/Type/XObject/Subtype/Form/BBox${bounds}/Resources ${resources}`, operators);
}

function actions({ calculate, keystroke }: Field | HiddenField): string {
  const action = (key: string, script?: string): string =>
    script ? `/${key}<</S/JavaScript/JS${pdfText(script)}>>` : "";
  return calculate || keystroke ? `/AA<<${action("K", keystroke)}${action("C", calculate)}>>` : "";
}

function commonEntries(field: Field | HiddenField, box: Omit<Box, "page">, flags: number): string {
  const tooltip = field.tooltip ? `/TU${pdfText(field.tooltip)}` : "";
  const place = `/Rect${rectangle(box)}/Border[0 0 0]/F ${flags}`;
  return `/Type/Annot/Subtype/Widget/T${pdfText(field.name)}${tooltip}${place}${actions(field)}`;
}

export function checkboxEntries(bench: Workbench, field: CheckboxField, box: Box): string {
  const state = field.checked ? "/Yes" : "/Off";
  const faces = once(bench, `tick ${box.width} ${box.height}`, () => {
    return `/Yes ${appearance(bench, box, drawTick(box))}/Off ${appearance(bench, box, "")}`;
  });
  const initial = field.checkedByDefault ? "/DV/Yes" : "";
  return `${commonEntries(field, box, PRINTED)}/FT/Btn/V${state}/AS${state}${initial}/AP<</N<<${faces}>>>>`;
}

/** No flag stops a box from scrolling, so whatever is typed past its end can still be reached. */
export function textEntries(bench: Workbench, field: TextField | ComboField, box: Box, drawing: TextDrawing): string {
  const options = field.kind === "combo" ? `[${field.options.map(pdfText).join("")}]` : "";
  const kind =
    field.kind === "combo"
      ? `/FT/Ch/Ff ${COMBO | EDITABLE | NO_SPELL_CHECK | COMMIT_ON_CHOICE}/Opt ${once(bench, options, () => bench.file.add(options))}`
      : `/FT/Tx/Ff ${NO_SPELL_CHECK | (field.multiline ? MULTILINE : 0)}`;
  const style = `/Q ${QUADDING[field.align ?? "left"]}/DA(${textStyle(drawing.fontSize)})`;
  // Viewers replace what lies between these marks when the value changes, so no two fields may share a drawing.
  const face = drawing.operators && `/AP<</N ${appearance(bench, box, `/Tx BMC\n${drawing.operators}\nEMC`)}>>`;
  return `${commonEntries(field, box, PRINTED)}${kind}/V${pdfText(field.value ?? "")}${style}${face}`;
}

export function hiddenEntries(field: HiddenField): string {
  // Viewers pass over a field that has no size.
  const corner = { x: 2, y: 2, width: 14, height: 14 };
  return `${commonEntries(field, corner, HIDDEN)}/FT/Tx/V${pdfText(field.value)}/DA(${textStyle()})`;
}
