import type { Blockquote, RootContent } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import type { Callout } from "../nodes.ts";
import type { Plugin } from "../plugin.ts";
import { mapBlocks } from "../walk.ts";
import { withTitle } from "./wrappers.ts";

/** Without the rule above it, a stat block is still known by its name and its row of six abilities. */
function hasAbilities({ children }: Blockquote): boolean {
  return children.some((node) => node.type === "table" && /^STR\W*DEX\W*CON/i.test(textOf(node.children[0])));
}

function box(kind: string, { children, position }: Blockquote): Callout {
  return withTitle({ type: "callout", kind, children, position });
}

/** In older Homebrewery and in GM Binder, a quotation is a note, or after a rule a stat block. */
export const brewBoxes: Plugin = {
  mend({ tree, file }, { flavour }) {
    const isLead = (node: RootContent | undefined): boolean =>
      node?.type === "thematicBreak" && (flavour.brew || file.text[node.position?.start.offset ?? 0] === "_");
    mapBlocks(tree, (blocks, parent) => {
      const result: RootContent[] = [];
      for (const block of blocks) {
        const isHeaded = block.type === "blockquote" && block.children[0]?.type === "heading";
        if (isHeaded && (isLead(result.at(-1)) || hasAbilities(block))) {
          while (isLead(result.at(-1))) result.pop();
          result.push(box("statblock", block));
        } else if (
          block.type === "blockquote" &&
          parent.type === "root" &&
          flavour.brew &&
          (isHeaded || !flavour.curly)
        )
          result.push(box("note", block));
        else {
          // A rule above a list only takes away its bullets, as under a spell's name.
          if (flavour.brew && block.type === "list" && parent.type === "root" && isLead(result.at(-1))) result.pop();
          result.push(block);
        }
      }
      return result;
    });
  },
};
