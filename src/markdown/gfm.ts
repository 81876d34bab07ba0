import type { ListItem, Parent, Parents, PhrasingContent, RootContent, Text } from "mdast";
import type { Plugin } from "./plugin.ts";
import { eachBlock, eachNode } from "./walk.ts";

const ADDRESS = /((?<![\w/.@])(?:https?:\/\/|www\.)[^\s<>]{0,2000}[^\s<>.,:;!?'"’”)\]*_~])/;

function hasAddress(node: RootContent): node is Text {
  return node.type === "text" && /:\/\/|www\./.test(node.value);
}

function withLinks({ value, position }: Text): PhrasingContent[] {
  return value.split(ADDRESS).flatMap((piece, at): PhrasingContent[] => {
    const text: Text = { type: "text", value: piece, position };
    if (at % 2 === 0) return piece ? [text] : [];
    return [{ type: "link", title: null, url: piece.replace(/^www/, "http://www"), children: [text], position }];
  });
}

function readBox(item: ListItem): void {
  const text = item.children[0]?.type === "paragraph" ? item.children[0].children[0] : undefined;
  if (text?.type !== "text" || !/^\[[ xX]\]\s/.test(text.value)) return;
  item.checked = text.value[1] !== " ";
  text.value = text.value.slice(4);
}

function linkAddresses(parent: Parents): void {
  for (const child of parent.children) if (child.type !== "link" && "children" in child) linkAddresses(child);
  if (!parent.children.some(hasAddress)) return;
  (parent as Parent).children = parent.children.flatMap((node): RootContent[] =>
    hasAddress(node) ? withLinks(node) : [node],
  );
}

/** The small things of GitHub's Markdown: tick boxes, bare web addresses, and `\|` in a table's code. */
export const gfm: Plugin = {
  mend({ tree }, { source }) {
    const hasEscapedBars = source.text.includes("\\|");
    eachBlock(tree, (node) => {
      if (node.type === "listItem") readBox(node);
      else if (node.type === "table" && hasEscapedBars)
        eachNode(node, (part) => {
          if (part.type === "inlineCode") part.value = part.value.replaceAll("\\|", "|");
        });
    });
    linkAddresses(tree);
  },
};
