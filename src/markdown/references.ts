import type { Definition } from "mdast";
import { quoted } from "../diagnostics/words.ts";
import { placeOfNode } from "./nodes.ts";
import type { Plugin } from "./plugin.ts";
import { eachBlock, replaceNodes } from "./walk.ts";

const ADDRESS = /^$|[/#]|[.:][a-z]/i;
const COMMENT = /^(?:\W+|_|comment|todo)$/;

/** A link or picture that gives its address by a label becomes an ordinary one, so that it can move to another note. */
export const references: Plugin = {
  mend({ tree, file }, { report }) {
    const definitions = new Map<string, Definition>();
    eachBlock(tree, (node) => {
      if (node.type === "definition" && !definitions.has(node.identifier)) definitions.set(node.identifier, node);
    });
    if (definitions.size === 0) return;
    const unused = new Map(definitions);
    replaceNodes(tree, (node) => {
      if (node.type === "definition") return [];
      if (node.type !== "linkReference" && node.type !== "imageReference") return undefined;
      unused.delete(node.identifier);
      const { url = "", title } = definitions.get(node.identifier) ?? {};
      const common = { title, url, position: node.position };
      return node.type === "linkReference"
        ? [{ type: "link", ...common, children: node.children }]
        : [{ type: "image", ...common, alt: node.alt }];
    });
    for (const node of unused.values()) {
      if (ADDRESS.test(node.url) || COMMENT.test(node.identifier)) continue;
      const message = `Markdown takes this line for the address of a link called ${quoted(node.label ?? "")}, so it is not printed`;
      report.warn(
        "unused-address",
        placeOfNode(file, node),
        message,
        "To print it, put a backslash before its first bracket.",
      );
    }
  },
};
