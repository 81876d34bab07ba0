import { h } from "hastscript";
import type { List, ListItem, Table, TableRow } from "mdast";
import { defaultHandlers, type Options } from "remark-rehype";
import type { Callout } from "../../../markdown/nodes.ts";
import { eachNamed } from "./elements.ts";

const looseness = new WeakMap<List, boolean>();

/** Whether the items keep their paragraphs. */
function isLoose(list: List): boolean {
  const known =
    looseness.get(list) ?? (list.spread || list.children.some((item) => item.spread ?? item.children.length > 1));
  looseness.set(list, known);
  return known;
}

/** Where our Markdown becomes HTML otherwise than by remark-rehype's own rules. */
export const HANDLERS: Options["handlers"] = {
  callout(state, node: Callout) {
    const aside = h("aside", { dataKind: node.kind, dataTitle: node.title }, state.all(node));
    state.patch(node, aside);
    return aside;
  },
  // For each item and row, the library would search all its siblings. It is given a parent with the answer ready.
  listItem(state, node: ListItem, parent) {
    const list = parent?.type === "list" ? { ...parent, spread: isLoose(parent), children: [] } : parent;
    return defaultHandlers.listItem(state, node, list);
  },
  tableRow(state, node: TableRow, parent) {
    const table = parent?.type === "table" ? { ...parent, children: parent.children.slice(0, 1) } : parent;
    return defaultHandlers.tableRow(state, node, table);
  },
  table(state, node: Table) {
    const table = defaultHandlers.table(state, node);
    // In a generated table, where every part has the place of the fence, bold marks the best figure.
    eachNamed(table, "strong", ({ position, properties }) => {
      if (position?.start.line === node.position?.start.line && position?.end.line === node.position?.end.line)
        properties.dataBest = "";
    });
    if (node.data?.caption) table.children.unshift(h("caption", node.data.caption));
    table.properties.dataNote = node.data?.note;
    return table;
  },
};
