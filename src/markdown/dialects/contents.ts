import type { Nodes, RootContent } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import type { Plugin } from "../plugin.ts";
import { INDEX_NAME, titleFromName } from "../titles.ts";

export const CONTENTS_TITLE =
  /^(?:(?:table of )?contents|toc|[ií]ndice|(?:tabla de )?contenidos?|sum[aá]rio|sommaire|table des matières|inhalt(?:sverzeichnis)?|inhoud|spis treści|содержание|оглавление|зміст):?$/i;
const SURE_TITLE = /^(?:table|tabla|toc|inhaltsverzeichnis|spis|оглавление)/i;
const MARKER = /^(?:\[\[?_?toc_?\]\]?|\{\{ ?toc ?\}\}|\\tableofcontents)[ \t]*$/gim;
const MARK = "<!--contents-->";
const LEAST_ENTRIES = 3;

/** How many links a block has, if it has nothing but links that pass the test, and page numbers. Otherwise NaN. */
function entriesIn(node: Nodes, isEntry: (url: string) => boolean): number {
  if (node.type === "link") return isEntry(node.url) && !node.data?.wiki?.isEmbed ? 1 : Number.NaN;
  if (node.type === "text") return /\p{L}/u.test(node.value) ? Number.NaN : 0;
  if (node.type === "html")
    return node.value === MARK ? LEAST_ENTRIES : /^<!--\s*(?:\/?toc|end|start)\b/i.test(node.value) ? 0 : Number.NaN;
  if (node.type === "break") return 0;
  return "children" in node && node.type !== "table"
    ? node.children.reduce((sum, child) => sum + entriesIn(child, isEntry), 0)
    : Number.NaN;
}

function isTitle(node: RootContent | undefined): boolean {
  return (
    (node?.type === "heading" || node?.type === "paragraph") &&
    CONTENTS_TITLE.test(textOf(node, { includeHtml: false }).trim())
  );
}

/** A document's own table of contents gives way to the booklet's, which has the right page numbers. */
export const contents: Plugin = {
  rewrite({ source }) {
    source.replace(MARKER, () => MARK);
  },
  mend({ tree, file }) {
    const name = file.path.replace(/^.*[\\/]/s, "");
    const listsNotes = INDEX_NAME.test(name) || CONTENTS_TITLE.test(titleFromName(name.replace(/\.\w+$/, "")));
    const blocks = tree.children;
    const kept: RootContent[] = [];
    let headings = 0;
    for (let at = 0; at < blocks.length; ) {
      const isTitled = isTitle(blocks[at]);
      // A chest has contents too, so links to other notes count only in an index or under a title that leaves no doubt.
      const mayLeave = isTitled && (listsNotes || SURE_TITLE.test(textOf(blocks[at])));
      // With no title, only the start of the file counts.
      const isEntry = (url: string): boolean =>
        url.startsWith("#") ? isTitled || headings < 2 : mayLeave && !/^\w+:/.test(url);
      let [end, entries] = [isTitled ? at + 1 : at, 0];
      for (; end < blocks.length && (isTitled || headings < 2 || blocks[end]?.type === "html"); end++) {
        const count = entriesIn(blocks[end] as RootContent, isEntry);
        if (Number.isNaN(count)) break;
        entries += count;
      }
      const [title, next] = [blocks[at], blocks[end]];
      // A section called Contents may have sections of its own.
      const hasSections = title?.type === "heading" && next?.type === "heading" && next.depth > title.depth;
      const isEmpty =
        title?.type === "heading" && end === at + 1 && /^(?:heading|thematicBreak)$/.test(next?.type ?? "heading");
      const isContents = isTitled
        ? (entries > 0 || isEmpty) && (mayLeave || !hasSections || (headings === 0 && entries > 0))
        : entries >= LEAST_ENTRIES;
      for (end = Math.max(end, at + 1); at < end; at++) {
        const block = blocks[at] as RootContent;
        if (isContents) continue;
        if (block.type === "heading") headings++;
        kept.push(block);
      }
    }
    tree.children = kept;
  },
};
