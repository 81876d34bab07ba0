import type { Nodes } from "mdast";
import type { Plugin } from "../plugin.ts";
import { mapBlocks } from "../walk.ts";

function isBlank(node: Nodes): boolean {
  if (node.type === "text") return node.value.trim() === "";
  if (node.type === "html") return /^(?:<br ?\/?>)?$/i.test(node.value.trim());
  // An empty fence is how older Homebrewery breaks a column.
  if (node.type === "code") return !node.lang && node.value.trim() === "";
  return (
    node.type === "break" ||
    (/^(?:paragraph|heading|strong|emphasis)$/.test(node.type) && "children" in node && node.children.every(isBlank))
  );
}

/** Takes out what only made space on another program's page, and the bold that word processors put in headings. */
export const leftovers: Plugin = {
  rewrite({ source }) {
    // A word processor may make a lone comma bold, which Markdown cannot do straight after a letter.
    source.replace(/(\*(?<=\p{L}\*)\*{1,2})([.,:;])\1(?=\s|$)/gu, ([, , stop]) => stop);
  },
  mend({ tree }) {
    mapBlocks(tree, (blocks) => {
      for (const block of blocks) {
        if (block.type !== "heading") continue;
        const [only, second] = block.children.filter((node) => node.type !== "html" && !isBlank(node));
        if (only?.type === "strong" && !second)
          block.children = block.children.flatMap((node) => (node === only ? only.children : [node]));
      }
      return blocks.filter((block) => !isBlank(block));
    });
  },
};
