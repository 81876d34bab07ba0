import { PAGE_WORD } from "../../markdown/addresses.ts";
import { GM_CLOSE, GM_OPEN } from "../../markdown/secrets/stretches.ts";
import { around, type Span, textOf, type WordNode } from "./blocks.ts";

/** What the words of a document refer to. */
export interface References {
  /** The name under which a picture is held, if it can be printed. */
  pictureOf(node: WordNode): string | undefined;
  noteOf(node: WordNode): string;
  /** The bookmarks that something links to. */
  readonly linked: ReadonlySet<string>;
}

/**
 * Marks that Markdown or one of its dialects might act on. Character references hide them from every text pass. Square
 * brackets stay in view, so that a mistyped `[!gm]` is still noticed.
 */
const MARKS = /[\\*_`~<>&#|{}$%^=@]|:(?=\S)|(?<=:):|^[-+:!?/]|!$|(?<=^\d{1,9})[.)]|(?<=\s)-(?=-)/g;
const WEB_ADDRESS = /(\b(?:https?:\/\/|www\.)[\w./?#&=%~+:-]{1,500})/;

const hidden = (mark: string): string => `&#${mark.charCodeAt(0)};`;

export function escaped(text: string): string {
  return text.normalize("NFC").replace(MARKS, hidden).replace(/[[\]]/g, "\\$&");
}

function linkTo(address: string, words: string): string {
  const coded = (mark: string): string => Buffer.from(mark).toString("hex").replace(/../g, "%$&");
  return `[${words}](${address.replace(/[\s()<>\\[\]{}|*$^`"]|%(?![\da-f]{2})/gi, coded)})`;
}

function textAsTyped({ text, link }: Span): string {
  if (link) return escaped(text);
  return text
    .split(WEB_ADDRESS)
    .map((part, at) => {
      if (at % 2 === 0) return escaped(part);
      const address = part.replace(/[.?:]{1,9}$/, "");
      return linkTo(address.replace(/^www/, "https://www"), escaped(address)) + part.slice(address.length);
    })
    .join("");
}

function leafOf(span: Span, references: References): string {
  const { node, term } = span;
  if (term) return `<dfn title="${term.replace(/[^\p{L}\p{N} ,]/gu, (mark) => `&#${mark.codePointAt(0)};`)}"></dfn>`;
  if (node?.type === "noteReference") return references.noteOf(node).replace(/.+/, "[^$&]");
  if (node?.type === "bookmarkStart")
    return references.linked.has(`#${node.name}`) ? `<a id="${node.name?.replace(/[^\p{L}\p{N}]/gu, "-")}"></a>` : "";
  const picture = node?.type === "image" && references.pictureOf(node);
  const title = span.caption ? ` "${escaped(span.caption).replaceAll('"', hidden)}"` : "";
  return picture ? `![${escaped((node.altText ?? "").replace(/\s+/g, " "))}](${picture}${title})` : textAsTyped(span);
}

/** Stars make emphasis only at the edges of words. Elsewhere it takes tags. */
function emphasis(stars: string, tag: string): Wrap {
  return (inside, before, after) => {
    const isClear = (outer: string, inner: string): boolean =>
      /^\s?$/.test(outer) || (/[.,:;!?()"'‘’“”—–-]/.test(outer) && /[\p{L}\p{N}]/u.test(inner));
    return isClear(before, inside[0] ?? "") && isClear(after, inside.at(-1) ?? "")
      ? stars + inside + stars
      : `<${tag}>${inside}</${tag}>`;
  };
}

type Wrap = (inside: string, before: string, after: string, first: Span) => string;
const tagged =
  (tag: string): Wrap =>
  (inside) =>
    `<${tag}>${inside}</${tag}>`;

/** From the outermost. Neighbours that agree in one of these are wrapped together. */
const LAYERS: readonly [(span: Span) => unknown, Wrap][] = [
  [({ isSecret }) => isSecret, (inside) => GM_OPEN + inside + GM_CLOSE],
  [({ link }) => link, (inside, _, __, { link = "" }) => linkTo(link, inside)],
  [({ isBold }) => isBold, emphasis("**", "strong")],
  [({ isItalic }) => isItalic, emphasis("*", "em")],
  [({ isStruck }) => isStruck, tagged("s")],
  [({ isUnderlined, link }) => isUnderlined && !link, tagged("u")],
  [({ script, node }) => !node && script, (inside, _, __, { script }) => `<${script}>${inside}</${script}>`],
];

export function runsOf<T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const runs: [T, ...T[]][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && (keyOf(run[0]) || false) === (keyOf(item) || false)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

function written(spans: readonly Span[], depth: number, references: References): string {
  const layer = LAYERS[depth];
  if (!layer)
    return runsOf(spans, (span) => span.node ?? span.term)
      .map((run) => leafOf({ ...run[0], text: textOf(run) }, references))
      .join("");
  const [keyOf, wrap] = layer;
  const runs = runsOf(spans, keyOf).map((run) => ({ first: run[0], text: written(run, depth + 1, references) }));
  return runs
    .map(({ first, text }, at) => {
      const inside = text.trim();
      if (!keyOf(first) || inside === "") return text;
      const lead = text.slice(0, text.length - text.trimStart().length);
      const tail = text.slice(text.trimEnd().length);
      const [before, after] = [(runs[at - 1]?.text.slice(-1) ?? "") + lead, tail + (runs[at + 1]?.text[0] ?? "")];
      return lead + wrap(inside, before.slice(-1), after.slice(0, 1), first) + tail;
    })
    .join("");
}

/** Word's number is that of its own page. The word before it becomes a link, to which the booklet adds the true one. */
function withPageReferences(spans: readonly Span[]): Span[] {
  let result: Span[] = [];
  for (const run of runsOf(spans, ({ pageOf }) => pageOf)) {
    const [first] = run;
    if (!first.pageOf) {
      result = result.concat(run);
      continue;
    }
    const text = textOf(result);
    const [typed = "", word = "page"] = PAGE_WORD.exec(text.slice(-20)) ?? [];
    result = around(result, text.length - typed.length, text.length).flat();
    result.push({ ...first, text: word, node: undefined, link: `#${first.pageOf}` });
  }
  return result;
}

/** A paragraph's words as one line of Markdown. */
export function phraseOf(spans: readonly Span[], references: References, lineBreak = "<br>"): string {
  return written(withPageReferences(spans), 0, references)
    .trim()
    .replace(/[ \t]+/g, (space) => (space.includes("\t") ? "\u2003" : " "))
    .replace(/\s?\n\s*([-+:]|\d{1,9}[.)])?/g, (_, opening = "") => lineBreak + escaped(opening))
    .replace(/^(?:[-+:]|\d{1,9}[.)])/, escaped)
    .replace(/(?<=\[\^\d{1,9}\])[(:]/g, hidden);
}
