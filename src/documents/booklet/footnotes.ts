import type { Element, RootContent } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { h } from "hastscript";
import { childElements, eachElement, eachNamed } from "../shared/html/elements.ts";
import type { Prose } from "../shared/html/prose.ts";
import { isPageBreak } from "./page-breaks.ts";

/** The numbers of the footnote marks in a block. */
function citedIn(block: RootContent): number[] {
  const numbers: number[] = [];
  eachNamed({ type: "root", children: [block] }, "sup", (mark) => {
    if (childElements(mark, "a").length > 0) numbers.push(Number(textOf(mark)) || 0);
  });
  return numbers;
}

/**
 * Sets each footnote at the end of the section that first cites it, which keeps it within a page or so of its mark.
 * The heading and the links back that a web page gives them are no use on paper.
 */
export function trimFootnotes({ tree }: Prose): void {
  const gathered = tree.children.find(
    (block): block is Element => block.type === "element" && block.properties.dataFootnotes !== undefined,
  );
  if (!gathered) return;
  eachElement(gathered, (element) => {
    element.children = element.children.filter(
      (child) => child.type !== "element" || child.properties.dataFootnoteBackref === undefined,
    );
  });

  // The notes are in the order in which they are first cited.
  const notes = childElements(gathered, "ol").flatMap((list) => childElements(list, "li"));
  const blocks: RootContent[] = [];
  let [set, cited] = [0, 0];
  const setNotes = (): void => {
    if (cited > set)
      blocks.push(h("section", { dataFootnotes: "" }, h("ol", { start: set + 1 }, notes.slice(set, cited))));
    set = cited;
  };
  for (const block of tree.children.filter((each) => each !== gathered)) {
    if ((block.type === "element" && /^h[1-4]$/.test(block.tagName)) || isPageBreak(block)) setNotes();
    cited = Math.max(cited, ...citedIn(block).filter((number) => number <= notes.length));
    blocks.push(block);
  }
  cited = notes.length;
  setNotes();
  tree.children = blocks;
}
