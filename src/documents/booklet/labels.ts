import type { Element } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { NO_NUMBER } from "../../markdown/addresses.ts";
import { eachElement } from "../shared/html/elements.ts";
import type { Words } from "../shared/words.ts";
import { isHeading, titleOf, wordsIn } from "./anchors.ts";
import type { HtmlChapter } from "./html-chapters.ts";
import { type Link, linksIn } from "./references.ts";

/** What an id belongs to. */
interface Labelled {
  readonly kind: "chapter" | "section" | "table";
  readonly name: string;
  readonly number?: string;
}

const TABLE_WORD = /^(?:tables?|tab\.|tbl\.)$/;
const FIGURE_WORD = /^(?:figures?|fig\.)$/;
const CHAPTER_WORD = /^(?:chapters?|ch(?:ap)?\.|appendix|kapitel|chapitre|cap[ií]tulo|capitolo)$/;

function tableLabel(table: Element): Labelled | undefined {
  const caption = titleOf(table);
  const [name = caption, number] = /^\S+ (\p{Lu}?[\d.–-]*\d|[IVX]+\b)/u.exec(caption) ?? [];
  return caption ? { kind: "table", name, number } : undefined;
}

/** An id is that of a table with a caption, or else of the section or chapter in which it lies. */
function labelsIn(chapters: readonly HtmlChapter[], numbers: readonly (string | undefined)[]): Map<string, Labelled> {
  const labels = new Map<string, Labelled>();
  chapters.forEach(({ id, title, texts }, at) => {
    let current: Labelled = { kind: "chapter", name: title, number: numbers[at] };
    labels.set(`#${id}`, current);
    for (const { tree } of texts)
      eachElement(tree, (element) => {
        if (isHeading(element)) current = { kind: "section", name: wordsIn(element) };
        const table = element.tagName === "table" ? tableLabel(element) : undefined;
        if (element.properties.id) labels.set(`#${element.properties.id}`, table ?? current);
      });
  });
  return labels;
}

/** After a word such as "Table" the number is enough. */
function wordsFor({ kind, name, number }: Labelled, { element, parent }: Link, words: Words): string {
  const before = parent.children[parent.children.indexOf(element) - 1];
  const lead = (before ? textOf(before) : "").trimEnd().toLowerCase().split(/[\s(]/).at(-1) ?? "";
  const isTable = TABLE_WORD.test(lead) || lead === words.table.toLowerCase();
  // A picture, or a table with no caption, is known by its page alone.
  if (kind !== "table" && (isTable || FIGURE_WORD.test(lead))) return "";
  return ((kind === "table" ? isTable : CHAPTER_WORD.test(lead)) && number) || name;
}

/** Writes in what LaTeX's `\ref` and its like stand for, once the links are set and the tables numbered. */
export function setLabels(
  chapters: readonly HtmlChapter[],
  numbers: readonly (string | undefined)[],
  words: Words,
): void {
  let labels: Map<string, Labelled> | undefined;
  for (const link of chapters.flatMap(({ texts }) => texts.flatMap(linksIn))) {
    const [text] = link.element.children;
    if (text?.type !== "text" || text.value !== NO_NUMBER) continue;
    labels ??= labelsIn(chapters, numbers);
    const label = labels.get(link.href);
    if (label) text.value = wordsFor(label, link, words);
  }
}
