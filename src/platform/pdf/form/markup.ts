import type { PDFDict } from "pdf-lib";
import { entry } from "./dictionary.ts";
import { textIn } from "./text.ts";

/** What someone has added to a page, outside its fields. */
export interface Markup {
  /** The words of text boxes and sticky notes, and the comments on other marks. */
  readonly comments: readonly string[];
  /** Each kind of mark that is more than its words, such as `a stamp`. */
  readonly drawings: readonly string[];
}

const DRAWINGS = new Map(
  Object.entries({
    "handwriting or a drawing": ["Ink", "Line", "Square", "Circle", "Polygon", "PolyLine"],
    "a stamp or a picture": ["Stamp"],
    "highlighted or struck text": ["Highlight", "Underline", "Squiggly", "StrikeOut", "Caret", "Redact"],
    "an attachment": ["FileAttachment", "Sound"],
  }).flatMap(([words, kinds]) => kinds.map((kind) => [kind, words])),
);
const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Rich text is a few elements of XHTML. */
function plainText(rich: string): string {
  return rich
    .replace(/<\/p>|<br\s*\/?>/g, "\n")
    .replace(/<[^<>]*>/g, "")
    .replace(/&(?:#(x[\da-fA-F]{1,5}|\d{1,6})|(amp|lt|gt|quot|apos));/g, (whole, code, name) =>
      code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? whole),
    )
    .replace(/\r\n?/g, "\n");
}

export function markupOf(annotations: readonly PDFDict[]): Markup {
  const [comments, drawings] = [[] as string[], new Set<string>()];
  for (const annotation of annotations) {
    const kind = textIn(annotation, "Subtype");
    // A note with a state is a viewer's record that another was ticked off.
    if (!(kind === "Text" || kind === "FreeText" || DRAWINGS.has(kind)) || entry(annotation, "State")) continue;
    const comment = textIn(annotation, "Contents").trim() || plainText(textIn(annotation, "RC")).trim();
    if (comment) comments.push(comment);
    const drawing = kind === "FreeText" && !comment ? "a text box whose words cannot be read" : DRAWINGS.get(kind);
    if (drawing) drawings.add(drawing);
  }
  return { comments, drawings: [...drawings] };
}
