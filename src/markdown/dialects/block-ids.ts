import type { Nodes, RootContent } from "mdast";
import { blockRule } from "../parser/rules.ts";
import type { Plugin } from "../plugin.ts";
import { mapBlocks } from "../walk.ts";

const ALONE = /^\^([a-z\d][a-z\d-]*)[ \t]*$/i;
/** A short number after a caret is a power. */
const AT_THE_END = /(?:^|\s)\^(?!\d{1,3}$)([a-z\d][a-z\d-]+)$/i;

function name(node: Nodes, blockId: string): void {
  node.data = { ...node.data, blockId };
}

/** Obsidian's `^id`, at the end of a paragraph or on a line below any block, becomes that block's `data.blockId`. */
export const blockIds: Plugin = {
  syntax: ({ text }) => [
    blockRule(text, {
      starts: "^",
      interrupts: true,
      read([line]) {
        const blockId = ALONE.exec(line.text)?.[1];
        return blockId ? { ...line, node: { type: "html", value: "", data: { blockId } } } : undefined;
      },
    }),
  ],
  mend({ tree }, { source }) {
    if (!source.text.includes("^")) return;
    mapBlocks(tree, (blocks, parent) => {
      const result: RootContent[] = [];
      for (const block of blocks) {
        const text = block.type === "paragraph" || block.type === "heading" ? block.children.at(-1) : undefined;
        const found = text?.type === "text" ? AT_THE_END.exec(text.value) : null;
        if (text?.type === "text" && found?.[1]) {
          text.value = text.value.slice(0, found.index);
          name(parent.type === "listItem" ? parent : block, found[1]);
        }
        if (block.type === "html" && block.data?.blockId) name(result.at(-1) ?? parent, block.data.blockId);
        else result.push(block);
      }
      return result;
    });
  },
};
