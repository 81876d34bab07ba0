import type { ListItem, PhrasingContent, Text } from "mdast";
import { eachNode, type Plugin, replaceNodes } from "./plugin.ts";

const ADDRESS = /((?<![\w/.@])(?:https?:\/\/|www\.)[^\s<>]{0,2000}[^\s<>.,:;!?'"’”)\]*_~])/;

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

/** The small things of GitHub's Markdown: tick boxes, bare web addresses, and `\|` in a table's code. */
export const gfm: Plugin = {
  mend({ tree }) {
    const labels = new Set<unknown>();
    eachNode(tree, (node) => {
      if (node.type === "link") eachNode(node, (part) => labels.add(part));
      else if (node.type === "listItem") readBox(node);
      else if (node.type === "table")
        eachNode(node, (part) => {
          if (part.type === "inlineCode") part.value = part.value.replaceAll("\\|", "|");
        });
    });
    replaceNodes(tree, (node) =>
      node.type === "text" && /:\/\/|www\./.test(node.value) && !labels.has(node) ? withLinks(node) : undefined,
    );
  },
};
