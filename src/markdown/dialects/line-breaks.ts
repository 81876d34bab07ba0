import { toString as textOf } from "mdast-util-to-string";
import { type Line, linesOf, paragraphOf } from "../lines.ts";
import type { Plugin } from "../plugin.ts";
import { eachBlock } from "../walk.ts";

/** Text that was wrapped to a width has lines between these lengths. */
const WRAPPED = { least: 45, most: 130 };

function startsInBold([first]: Line): boolean {
  return first?.type === "strong" || (first?.type === "emphasis" && first.children[0]?.type === "strong");
}

function isLabelled(line: Line): boolean {
  return startsInBold(line) && (textOf(line[0]).endsWith(":") || textOf(line[1]).startsWith(":"));
}

/**
 * Markdown joins a paragraph's lines, but Obsidian and a text editor show them as typed. A line keeps its end where
 * that was plainly meant: in a run of bold labels, or, in those programs, where it was not wrapped to a width.
 */
export const lineBreaks: Plugin = {
  mend({ tree }, { flavour }) {
    const showsLines = flavour.obsidian || flavour.plainText;
    eachBlock(tree, (node) => {
      if (
        node.type !== "paragraph" ||
        !node.children.some((child) => child.type === "text" && child.value.includes("\n"))
      )
        return;
      const lines = linesOf(node);
      const isRunOfLabels = lines.every(startsInBold) && (flavour.brew || textOf(lines[0]).length < WRAPPED.least);
      const ended = lines.filter((line, at) => {
        const next = lines[at + 1];
        if (!next || line.at(-1)?.type === "break") return false;
        if (isRunOfLabels || (isLabelled(next) && startsInBold(line))) return true;
        const { length } = textOf(line);
        return (
          showsLines &&
          (isLabelled(next) || ((length < WRAPPED.least || length > WRAPPED.most) && !/^\p{Ll}/u.test(textOf(next))))
        );
      });
      for (const line of ended) line.push({ type: "break" });
      if (ended.length > 0) node.children = paragraphOf(lines).children;
    });
  },
};
