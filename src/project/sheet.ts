import type { Browser } from "puppeteer-core";
import { withProof } from "../browser/print.ts";
import { fieldOrder, spillPanels } from "../browser/print-sheet.ts";
import type { Entries } from "../character/entries.ts";
import { Fault } from "../diagnostics/report.ts";
import { quoted } from "../diagnostics/words.ts";
import { templateText } from "../documents/html/templates.ts";
import type { Paper } from "../documents/paper.ts";
import { sheetHtml } from "../documents/sheet/html.ts";
import { letteringsOf, SMALL_PRINT } from "../documents/sheet/lettering.ts";
import { readBlank } from "../pdf/form/blank.ts";
import { type Field, fieldLink } from "../pdf/form/field.ts";
import { loadFormFont } from "../pdf/form/font.ts";
import { type WrittenForm, writeForm } from "../pdf/form/write.ts";
import type { Ruleset } from "../ruleset/ruleset.ts";
import type { Sheet } from "../ruleset/sheet/model.ts";
import { ENTRY_FACE, fontBytes, fontCss } from "./fonts.ts";
import { readTemplates } from "./templates.ts";

export interface SheetOptions {
  readonly title: string;
  readonly language: string;
  /** Letter unless given. */
  readonly paper?: Paper;
}

/** All that Chromium is needed for. Any number of sheets can be filled from one. */
export interface PrintedSheet {
  readonly pdf: Uint8Array;
  /** The fields' names in reading order. */
  readonly order: readonly string[];
}

export const NO_SHEET = "it has no base game that lays one out";

function sheetOf({ sheet }: Ruleset): Sheet {
  if (sheet) return sheet;
  throw new Fault("no-such-document", `there can be no sheet: ${NO_SHEET}`, { hint: "Name a base game under game." });
}

export function printBlankSheet(browser: Browser, ruleset: Ruleset, options: SheetOptions): Promise<PrintedSheet> {
  const sheet = sheetOf(ruleset);
  const html = sheetHtml(ruleset, sheet, {
    ...options,
    paper: options.paper ?? "letter",
    templates: readTemplates("sheet"),
    styles: [fontCss(), templateText(readTemplates("booklet"), "theme.css")],
    link: fieldLink,
  });
  return withProof(browser, html, async (proof) => {
    const [tooBig] = await proof.run(spillPanels, undefined);
    if (tooBig !== undefined) {
      throw new Fault("panel-too-big", `the panel ${quoted(tooBig)} is too big for a page of the sheet`, {
        place: sheet.panels.find(({ id }) => id === tooBig)?.place,
        hint: "Give it fewer boxes, rows or lines, or divide it into two panels.",
      });
    }
    return { order: await proof.run(fieldOrder, undefined), pdf: await proof.print({ tagged: false }) };
  });
}

/** The sheet's fields as a form holds them, in the order given. */
export function formFields(sheet: Sheet, order: readonly string[], entries: Entries): Field[] {
  const letterings = letteringsOf(sheet);
  const places = new Map(order.map((name, at) => [name, at]));
  const fields = sheet.fields.map(({ name, kind, tooltip, ticked, options = [] }): Field => {
    const value = entries.get(name);
    if (kind === "checkbox") return { kind, name, tooltip, checked: value === undefined ? ticked : value === "yes" };
    const typed = { name, tooltip, value, ...(letterings.get(name) ?? SMALL_PRINT) };
    return kind === "combo"
      ? { ...typed, kind, options: ["", ...options] }
      : { ...typed, kind: "text", multiline: kind === "multiline" };
  });
  return fields.sort((a, b) => (places.get(a.name) ?? 0) - (places.get(b.name) ?? 0));
}

/** Puts the fields on a printed sheet, empty unless `entries` fills them. */
export async function fillSheet(
  ruleset: Ruleset,
  { pdf, order }: PrintedSheet,
  { title, language }: SheetOptions,
  entries: Entries = new Map(),
): Promise<WrittenForm> {
  return writeForm({
    blank: await readBlank(pdf),
    font: loadFormFont(fontBytes(ENTRY_FACE)),
    fields: formFields(sheetOf(ruleset), order, entries),
    title: `${title}: character sheet`,
    language,
  });
}
