import { PDFDict, PDFName, type PDFObject } from "pdf-lib";
import { dictionariesIn, entry } from "./dictionary.ts";
import { textIn } from "./text.ts";

export interface SavedField {
  /** In full, such as `c0.dex`. */
  readonly name: string;
  /** Lines end in `\n`, and a ticked box is `yes`. */
  readonly text: string;
}

/** `holders` are a widget and then its field, or the one dictionary that is both. */
function valueIn(holders: readonly PDFDict[]): string {
  const first = (key: string): string =>
    textIn(
      holders.find((holder) => entry(holder, key)),
      key,
    );
  if (first("FT") !== "Btn") return first("V");
  // What a viewer shows is the widget's state, whatever the field's value.
  const state = first("AS") || first("V");
  if (state !== "" && state !== "Off") return "yes";
  return first("DV") === "Yes" ? "no" : "";
}

/** The field that a page's widget shows. */
export function fieldOf(widget: PDFDict): SavedField {
  const line = [widget];
  for (let up = entry(widget, "Parent"); up instanceof PDFDict && !line.includes(up); up = entry(up, "Parent"))
    line.push(up);
  const names = line.flatMap((each) => textIn(each, "T") || []);
  // pdfunite leaves parents out. The reference to one still tells its children from another's.
  const lost = line.length === 1 && widget.get(PDFName.of("Parent"));
  const name = [...names, ...(lost ? [String(lost)] : [])].reverse().join(".");
  return { name, text: valueIn(line.slice(0, line.findIndex((each) => entry(each, "T")) + 1)) };
}

/** The fields under a form's `/Fields` that have no others under them. */
export function listedFields(form: PDFObject | undefined): Map<PDFDict, SavedField> {
  const found = new Map<PDFDict, SavedField>();
  const seen = new Set<PDFDict>();
  const visit = (fields: readonly PDFDict[], prefix: string): void => {
    for (const field of fields) {
      if (seen.has(field) || !entry(field, "T")) continue;
      seen.add(field);
      const name = prefix + textIn(field, "T");
      const before = found.size;
      visit(dictionariesIn(field, "Kids"), `${name}.`);
      if (found.size === before) found.set(field, { name, text: valueIn([field]) });
    }
  };
  visit(dictionariesIn(form, "Fields"), "");
  return found;
}
