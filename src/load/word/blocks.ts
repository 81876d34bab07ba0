import { isGmLabel } from "../../markdown/secrets/words.ts";
import type { ParagraphFacts, RunFacts } from "./annotate.ts";

/** What is used here of the tree that mammoth gives to `transformDocument`. */
export interface WordNode {
  readonly type: string;
  readonly children?: readonly WordNode[];
  readonly value?: string;
  readonly alignment?: string | null;
  readonly highlight?: string | null;
  readonly isStrikethrough?: boolean;
  readonly isUnderline?: boolean;
  readonly verticalAlignment?: string;
  readonly href?: string;
  readonly anchor?: string;
  readonly name?: string;
  readonly noteId?: string;
  readonly checked?: boolean;
  readonly breakType?: string;
  readonly altText?: string;
  readonly contentType?: string;
  readonly colSpan?: number;
  readonly rowSpan?: number;
  readonly isHeader?: boolean;
  readonly readAsBuffer?: () => Promise<Buffer>;
}

export interface Look extends RunFacts {
  readonly isStruck?: boolean;
  readonly isUnderlined?: boolean;
  readonly script?: "sub" | "sup";
  readonly link?: string;
}

/** Words that look alike, or one thing that is not words: a picture, a bookmark, a break or the call of a note. */
export interface Span extends Look {
  readonly text: string;
  readonly node?: WordNode;
  /** Of a picture. */
  readonly caption?: string;
}

export interface Paragraph extends Partial<ParagraphFacts> {
  readonly type: "paragraph";
  readonly spans: readonly Span[];
  /** It starts with `[!gm]`. */
  readonly isMarked?: boolean;
  /** The kind of box that it starts by naming, as with `[!tip]`. */
  readonly box?: string;
}

export interface Cell {
  readonly blocks: readonly Block[];
  readonly colSpan: number;
  readonly rowSpan: number;
}

export interface Table {
  readonly type: "table";
  readonly rows: readonly (readonly Cell[])[];
  readonly hasHeader: boolean;
  readonly isSecret?: boolean;
  readonly caption?: string;
}

export type Block = Paragraph | Table;

const WIDEST_TABLE = 63;
const MARKER = /(?:^\s*>\s*)?\[!\s*([\p{L}'’ -]{2,24}?)\s*\]:?[ \t]*/gu;

export function textOf(spans: readonly Span[]): string {
  return spans.map(({ text }) => text).join("");
}

export function paragraphsIn(blocks: readonly Block[]): Paragraph[] {
  return blocks.flatMap((block) =>
    block.type === "paragraph" ? block : paragraphsIn(block.rows.flat().flatMap((cell) => cell.blocks)),
  );
}

/** Those that a reader would see. */
export function shown(spans: readonly Span[]): Span[] {
  return spans.filter(
    ({ text, node, lost }) => text.trim() !== "" || lost || /^(?:image|noteReference)$/.test(node?.type ?? ""),
  );
}

function factsIn<Facts>(json: string | null | undefined): Partial<Facts> {
  return json?.startsWith("{") ? JSON.parse(json) : {};
}

function spansOf(node: WordNode, look: Look): Span[] {
  const within = (inner: Look): Span[] => (node.children ?? []).flatMap((child) => spansOf(child, inner));
  switch (node.type) {
    case "run": {
      const { term, lost, ...facts } = factsIn<RunFacts>(node.highlight);
      const script =
        node.verticalAlignment === "subscript" ? "sub" : node.verticalAlignment === "superscript" ? "sup" : undefined;
      const own: Look = { ...look, ...facts, script, isStruck: node.isStrikethrough, isUnderlined: node.isUnderline };
      return [...within(own), ...(term || lost ? [{ ...own, text: "", term, lost }] : [])];
    }
    case "hyperlink":
      return within({ ...look, link: node.href ?? (node.anchor === "_top" ? undefined : `#${node.anchor}`) });
    case "text":
      return [{ ...look, text: (node.value ?? "").replace(/[\p{Cc}\u2028\u2029]/gu, " ").replaceAll("\u00ad", "") }];
    case "tab":
      return [{ ...look, text: "\t" }];
    case "checkbox":
      return [{ ...look, text: node.checked ? "☒" : "☐" }];
    case "break":
      return [node.breakType === "page" ? { ...look, text: " ", node } : { ...look, text: "\n" }];
    case "image":
    case "bookmarkStart":
    case "noteReference":
      return [{ ...look, text: "", node }];
    default:
      return [];
  }
}

/** The spans before a stretch of their text, and those after it. */
export function around(spans: readonly Span[], start: number, end: number): [Span[], Span[]] {
  const [before, after]: [Span[], Span[]] = [[], []];
  let at = 0;
  for (const span of spans) {
    const { text } = span;
    if (at < start) before.push({ ...span, text: text.slice(0, start - at) });
    if (at + text.length > end || (text === "" && at >= start))
      after.push({ ...span, text: text.slice(Math.max(0, end - at)) });
    at += text.length;
  }
  return [before, after];
}

/** `[!gm]` keeps the rest of its paragraph from the players. Word may have stored it in several pieces. */
function withMarker(paragraph: Paragraph): Paragraph {
  const text = textOf(paragraph.spans);
  const markers = [...text.matchAll(MARKER)];
  const opens = ({ index }: RegExpExecArray): boolean => text.slice(0, index).trim() === "";
  const marker = markers.find(([, name = ""]) => isGmLabel(name)) ?? markers.slice(0, 1).find(opens);
  if (!marker) return paragraph;
  const [before, after] = around(paragraph.spans, marker.index, marker.index + marker[0].length);
  if (!isGmLabel(marker[1] ?? "")) return { ...paragraph, spans: after, box: marker[1] };
  const spans = [...before, ...after.map((span) => ({ ...span, isSecret: true }))];
  return opens(marker) ? { ...paragraph, spans, isMarked: true, isSecret: true } : { ...paragraph, spans };
}

function tableOf(node: WordNode): Table {
  const rows = (node.children ?? []).filter(({ type }) => type === "tableRow");
  const cellsOf = ({ children = [] }: WordNode): Cell[] =>
    children.map(({ children: inside = [], colSpan, rowSpan = 1 }) => ({
      blocks: blocksOf(inside),
      colSpan: Math.max(1, Math.min(WIDEST_TABLE, colSpan || 1)),
      rowSpan,
    }));
  return { type: "table", rows: rows.map(cellsOf), hasHeader: rows[0]?.isHeader ?? false };
}

export function blocksOf(nodes: readonly WordNode[]): Block[] {
  return nodes.map((node) => {
    if (node.type === "table") return tableOf(node);
    // A bookmark or an old kind of picture may stand between paragraphs.
    if (node.type !== "paragraph") return { type: "paragraph", spans: spansOf(node, {}) };
    const spans = (node.children ?? []).flatMap((child) => spansOf(child, {}));
    return withMarker({ type: "paragraph", ...factsIn<ParagraphFacts>(node.alignment), spans });
  });
}
