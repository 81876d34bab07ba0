// Mammoth passes over much that matters here: hidden text, what a style implies, the numbers of lists, and most fields.
// So these are worked out first, and put as JSON into two settings that it hands on unread.
import { isGmLabel } from "../../markdown/secrets/words.ts";
import { equationText } from "./equations.ts";
import type { Item, Numbering } from "./numbering.ts";
import { isSetIn, type Styles, settingIn } from "./styles.ts";
import { allIn, attributeOf, childAt, childrenOf, elementLike, nextOf, valueAt, wordsIn } from "./xml.ts";

/** In a paragraph's alignment. */
export interface ParagraphFacts {
  /** The names of its style and of those that the style is based on. */
  readonly styles: readonly string[];
  /** Of a heading, from 1. */
  readonly level?: number;
  readonly item?: Item;
  readonly isSecret: boolean;
  /** It is a line of the document's own table of contents or index. */
  readonly isContents: boolean;
  readonly startsPage: boolean;
}

/** In a run's highlight. */
export interface RunFacts {
  readonly size?: number;
  readonly isBold?: boolean;
  readonly isItalic?: boolean;
  readonly isSecret?: boolean;
  /** The bookmark whose page this gives. */
  readonly pageOf?: string;
  /** An entry for the index. */
  readonly term?: string;
  /** What stood here that cannot be printed. */
  readonly lost?: string;
}

interface Context {
  readonly styles: Styles;
  readonly numbering: Numbering;
  /** The instructions of the fields that are open, which may run over many paragraphs. */
  readonly fields: string[];
  /** The styles of the paragraph in hand. */
  readonly layers: readonly Element[];
  readonly isSecret: boolean;
  readonly isContents: boolean;
}

const CONTENTS_FIELD = /^\s*(?:TOC|INDEX)\b/;
const PIXEL = 9525;

/** "GM", "DM only" or "Secret", and also "GM heading" or "Box (GM)". */
function isGmStyle(name: string): boolean {
  return isGmLabel(name) || (/(?:^|[\s_(-])[gd]m(?:$|[\s_)'’-])/.test(name) && !/player|aloud/.test(name));
}

function record(element: Element, group: string, setting: string, facts: ParagraphFacts | RunFacts): void {
  const settings = childAt(element, group) ?? element.insertBefore(elementLike(element, group), element.firstChild);
  for (const old of childrenOf(settings, setting)) settings.removeChild(old);
  settings.appendChild(elementLike(element, setting, { val: JSON.stringify(facts) }));
}

function fieldFacts(instruction = ""): RunFacts {
  const term = /^\s*XE\s+"([^"]+)"/.exec(instruction)?.[1]?.replaceAll(":", ", ");
  return { term, pageOf: /^\s*PAGEREF\s+"?([^\s"]+)/.exec(instruction)?.[1] };
}

/** Follows the fields that a run opens and closes, and gives the instruction of one that it closes. */
function followFields(run: Element, fields: string[]): string | undefined {
  let closed: string | undefined;
  for (const child of childrenOf(run)) {
    const mark = attributeOf(child, "fldCharType");
    if (mark === "begin") fields.push("");
    else if (mark === "end") closed = fields.pop();
    else if (child.localName === "instrText" && fields.length > 0) fields.push(`${fields.pop()}${child.textContent}`);
  }
  return closed;
}

function lostIn(run: Element): string | undefined {
  const kinds = allIn(run, "graphicData").map((data) => data.getAttribute("uri") ?? "");
  if (kinds.some((kind) => /chart(?:ex)?$/.test(kind))) return "a chart";
  return kinds.some((kind) => kind.endsWith("diagram")) ? "a diagram" : undefined;
}

/** The width goes after the picture's description, where the booklet looks for one. */
function noteWidths(run: Element): void {
  for (const frame of childrenOf(childAt(run, "drawing"))) {
    const width = Math.round(Number(childAt(frame, "extent")?.getAttribute("cx")) / PIXEL);
    const about = childAt(frame, "docPr");
    if (width > 0)
      about?.setAttribute("descr", `${about.getAttribute("descr") || about.getAttribute("title")}|${width}`);
  }
}

function annotateRun(run: Element, context: Context): void {
  const { styles, fields } = context;
  const own = styles.layersOf(run);
  const layers = [...own, ...context.layers, styles.defaults];
  const isSecret = context.isSecret || isSetIn(layers, "rPr", "vanish") || styles.namesOf(run).some(isGmStyle);
  const { term } = fieldFacts(followFields(run, fields));
  const holdsMore = childrenOf(run).some(({ localName }) =>
    /^(?:drawing|pict|object|AlternateContent)$/.test(localName),
  );
  record(run, "rPr", "highlight", {
    size: Number(valueAt(settingIn(layers, "rPr", "sz")) ?? 20) / 2,
    isBold: isSetIn(layers, "rPr", "b"),
    isItalic: isSetIn(layers, "rPr", "i"),
    isSecret,
    pageOf: fieldFacts(fields.at(-1)).pageOf,
    term,
    lost: holdsMore ? lostIn(run) : undefined,
  });
  if (!holdsMore) return;
  noteWidths(run);
  // A text box is read as paragraphs after the one that it is tied to, and must keep that one's secret.
  const isMarked = /\[!\s*(?:[gd]m|secret)/i.test(
    childrenOf(run.parentNode as Element, "r")
      .map(ownWords)
      .join(""),
  );
  annotateAll(run, { ...context, fields: [], isSecret: isSecret || isMarked });
}

function ownWords(run: Element): string {
  return childrenOf(run, "t")
    .map(({ textContent }) => textContent)
    .join("");
}

function annotateParagraph(paragraph: Element, context: Context): void {
  const layers = context.styles.layersOf(paragraph);
  const styles = context.styles.namesOf(paragraph);
  const isSecret = context.isSecret || styles.some(isGmStyle);
  const isInContents = (): boolean => context.fields.slice(0, 9).some((field) => CONTENTS_FIELD.test(field));
  const wasInContents = isInContents();
  annotateAll(paragraph, { ...context, layers: layers.slice(1), isSecret });

  const outline = valueAt(settingIn(layers, "pPr", "outlineLvl"));
  const named = styles.map((name) => /^heading ?(\d)$/.exec(name)?.[1]).find(Boolean);
  const level = outline ? Number(outline) + 1 : Number(named);
  const isGone = childAt(paragraph, "pPr", "rPr", "del") ?? childAt(paragraph, "pPr", "rPr", "moveFrom");
  // The field may end at the start of the next heading, or never.
  const isEntry = (wasInContents || isInContents()) && !(level <= 9) && /\d\s*$/.test(wordsIn(paragraph));
  record(paragraph, "pPr", "jc", {
    styles,
    level: level <= 9 ? level : undefined,
    item: isGone ? undefined : context.numbering.next(layers),
    isSecret,
    isContents:
      context.isContents ||
      isEntry ||
      styles.some((name) =>
        /^(?:toc ?(?:\d|heading)|contents (?:\d|heading)|index (?:\d|heading)|table of figures)$/.test(name),
      ),
    startsPage: isSetIn([paragraph], "pPr", "pageBreakBefore"),
  });
}

function runOf(beside: Element, text: string): Element {
  const run = elementLike(beside, "r");
  run.appendChild(elementLike(beside, "t")).appendChild(beside.ownerDocument.createTextNode(text));
  return run;
}

/** Word keeps the large first letter of a paragraph in a paragraph of its own. */
function isDropCap(paragraph: Element): boolean {
  const isFramed = /^(?:drop|margin)$/.test(attributeOf(childAt(paragraph, "pPr", "framePr"), "dropCap") ?? "");
  return isFramed && nextOf(paragraph)?.localName === "p";
}

function joinToNext(paragraph: Element): void {
  const next = nextOf(paragraph) as Element;
  const first = childrenOf(next).find(({ localName }) => localName !== "pPr") ?? null;
  for (const run of childrenOf(paragraph, "r")) next.insertBefore(run, first);
}

/** Cells that a row leaves out at its start still take up their columns. */
function fillRow(row: Element): void {
  const missing = Math.min(63, Number(valueAt(row, "trPr", "gridBefore") ?? 0));
  for (let count = 0; count < missing; count++) row.insertBefore(elementLike(row, "tc"), childAt(row, "tc") ?? null);
}

function annotateAll(parent: Element, context: Context): void {
  for (const element of childrenOf(parent)) {
    const name = element.localName;
    if (name === "p" && isDropCap(element)) joinToNext(element);
    else if (name === "p") annotateParagraph(element, context);
    else if (name === "r") annotateRun(element, context);
    else if (name === "oMath" || name === "oMathPara") {
      const run = runOf(parent, equationText(element));
      parent.replaceChild(run, element);
      annotateRun(run, context);
    } else if (name === "altChunk") {
      const paragraph = elementLike(element, "p");
      record(paragraph.appendChild(runOf(element, "")), "rPr", "highlight", { lost: "text from another file" });
      parent.replaceChild(paragraph, element);
    } else if (name === "fldSimple" || name === "dir" || name === "bdo") {
      annotateAll(element, { ...context, fields: [attributeOf(element, "instr") ?? ""] });
      for (const child of childrenOf(element)) parent.insertBefore(child, element);
    } else if (name === "sdt") {
      const gallery = valueAt(element, "sdtPr", "docPartObj", "docPartGallery");
      annotateAll(element, { ...context, isContents: context.isContents || gallery === "Table of Contents" });
    } else if (/^(?:bookmark|commentRange|proofErr|perm)/.test(name) && /^(?:tbl|tr)$/.test(parent.localName)) {
      // Anything but rows and cells in a table stops mammoth from joining its cells.
      parent.removeChild(element);
    } else if (!/^(?:del|moveFrom|Choice|\w+Pr)$/.test(name)) {
      if (name === "tr") fillRow(element);
      annotateAll(element, context);
    }
  }
}

/** Annotates the main text, the footnotes or the endnotes, in place. */
export function annotate(root: Element, styles: Styles, numbering: Numbering): void {
  annotateAll(root, { styles, numbering, fields: [], layers: [], isSecret: false, isContents: false });
}
