import type { Definition } from "mdast";
import type { Plugin } from "./plugin.ts";
import { eachBlock, replaceNodes } from "./walk.ts";

/** A link or picture that gives its address by a label becomes an ordinary one, so that it can move to another note. */
export const references: Plugin = {
  mend({ tree }) {
    const definitions = new Map<string, Definition>();
    eachBlock(tree, (node) => {
      if (node.type === "definition" && !definitions.has(node.identifier)) definitions.set(node.identifier, node);
    });
    if (definitions.size === 0) return;
    replaceNodes(tree, (node) => {
      if (node.type === "definition") return [];
      if (node.type !== "linkReference" && node.type !== "imageReference") return undefined;
      const { url = "", title } = definitions.get(node.identifier) ?? {};
      const common = { title, url, position: node.position };
      return node.type === "linkReference"
        ? [{ type: "link", ...common, children: node.children }]
        : [{ type: "image", ...common, alt: node.alt }];
    });
  },
};
