import { drawTick, rounded, type TextDrawing, textStyle } from "./appearance.ts";
import type { Align, Box, CheckboxField, ComboField, Field, HiddenField, TextField } from "./field.ts";
import { type PdfFile, pdfText } from "./file.ts";

// Each function gives the entries of the dictionary that a field shares with its one widget.

// Field flags. The standard counts their bits from 1, so its bit 13 is 1 << 12.
const MULTILINE = 1 << 12;
const COMBO = 1 << 17;
const EDITABLE = 1 << 18;
const NO_SPELL_CHECK = 1 << 22;
const COMMIT_ON_CHOICE = 1 << 26;

// Annotation flags.
const HIDDEN = 2;
const PRINTED = 4;
const QUADDING: Record<Align, number> = { left: 0, centre: 1, right: 2 };

/** References to the longer parts of widgets, which are the same for every character. Any other is written in place. */
export interface Stock {
  /** By their text. */
  readonly tooltips: ReadonlyMap<string, string>;
  /** By the scripts for a keystroke and a calculation, on a line each. */
  readonly actions: ReadonlyMap<string, string>;
  /** By their options, on a line each. */
  readonly lists: ReadonlyMap<string, string>;
}

/** What all the widgets of one file share. */
export interface Workbench {
  readonly file: PdfFile;
  readonly stock: Stock;
  /** A reference to the resource dictionary that names the embedded font. */
  readonly resources: string;
  /** The faces of the ticks written so far, by their size. */
  readonly ticks: Map<string, string>;
}

export function rectangle({ x, y, width, height }: Omit<Box, "page">): string {
  return `[${rounded(x)} ${rounded(y)} ${rounded(x + width)} ${rounded(y + height)}]`;
}

function appearance({ file, resources }: Workbench, { width, height }: Box, operators: string): string {
  const bounds = rectangle({ x: 0, y: 0, width, height });
  return file.stream(`/Type/XObject/Subtype/Form/BBox${bounds}/Resources ${resources}`, operators);
}

function actionsKey({ calculate = "", keystroke = "" }: Field | HiddenField): string {
  return calculate || keystroke ? `${keystroke}\n${calculate}` : "";
}

function actionsSource({ calculate, keystroke }: Field | HiddenField): string {
  const action = (key: string, script?: string): string =>
    script ? `/${key}<</S/JavaScript/JS${pdfText(script)}>>` : "";
  return `<<${action("K", keystroke)}${action("C", calculate)}>>`;
}

const listKey = ({ options }: ComboField): string => options.join("\n");
const listSource = ({ options }: ComboField): string => `[${options.map(pdfText).join("")}]`;

export function stockFor(file: PdfFile, fields: readonly Field[]): Stock {
  const stocked = <T>(items: readonly T[], key: (item: T) => string, source: (item: T) => string): Stock["lists"] => {
    const distinct = new Map(items.filter(key).map((item) => [key(item), item]));
    return new Map([...distinct].map(([text, item]) => [text, file.add(source(item))]));
  };
  const tooltips = fields.map(({ tooltip = "" }) => tooltip);
  const combos = fields.filter((field) => field.kind === "combo");
  return {
    tooltips: stocked(tooltips, String, pdfText),
    actions: stocked(fields, actionsKey, actionsSource),
    lists: stocked(combos, listKey, listSource),
  };
}

function commonEntries(
  { stock }: Workbench,
  field: Field | HiddenField,
  box: Omit<Box, "page">,
  flags: number,
): string {
  const tooltip = field.tooltip ? `/TU ${stock.tooltips.get(field.tooltip) ?? pdfText(field.tooltip)}` : "";
  const scripts = actionsKey(field);
  const actions = scripts && `/AA ${stock.actions.get(scripts) ?? actionsSource(field)}`;
  const place = `/Rect${rectangle(box)}/Border[0 0 0]/F ${flags}`;
  return `/Type/Annot/Subtype/Widget/T${pdfText(field.name)}${tooltip}${place}${actions}`;
}

export function checkboxEntries(bench: Workbench, field: CheckboxField, box: Box): string {
  const state = field.checked ? "/Yes" : "/Off";
  const size = `${box.width} ${box.height}`;
  const faces =
    bench.ticks.get(size) ?? `/Yes ${appearance(bench, box, drawTick(box))}/Off ${appearance(bench, box, "")}`;
  bench.ticks.set(size, faces);
  const initial = field.checkedByDefault ? "/DV/Yes" : "";
  return `${commonEntries(bench, field, box, PRINTED)}/FT/Btn/V${state}/AS${state}${initial}/AP<</N<<${faces}>>>>`;
}

/** No flag stops a box from scrolling, so whatever is typed past its end can still be reached. */
export function textEntries(bench: Workbench, field: TextField | ComboField, box: Box, drawing: TextDrawing): string {
  const kind =
    field.kind === "combo"
      ? `/FT/Ch/Ff ${COMBO | EDITABLE | NO_SPELL_CHECK | COMMIT_ON_CHOICE}/Opt ${bench.stock.lists.get(listKey(field)) ?? listSource(field)}`
      : `/FT/Tx/Ff ${NO_SPELL_CHECK | (field.multiline ? MULTILINE : 0)}`;
  const style = `/Q ${QUADDING[field.align ?? "left"]}/DA(${textStyle(drawing.fontSize)})`;
  // Viewers replace what lies between these marks when the value changes, so no two fields may share a drawing.
  const face = drawing.operators && `/AP<</N ${appearance(bench, box, `/Tx BMC\n${drawing.operators}\nEMC`)}>>`;
  return `${commonEntries(bench, field, box, PRINTED)}${kind}/V${pdfText(field.value ?? "")}${style}${face}`;
}

export function hiddenEntries(bench: Workbench, field: HiddenField): string {
  // Viewers pass over a field that has no size.
  const corner = { x: 2, y: 2, width: 14, height: 14 };
  const cleared = field.cleared ? `/DV${pdfText(field.cleared)}` : "";
  return `${commonEntries(bench, field, corner, HIDDEN)}/FT/Tx/V${pdfText(field.value)}${cleared}/DA(${textStyle()})`;
}
