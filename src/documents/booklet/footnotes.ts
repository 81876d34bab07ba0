import { visit } from "unist-util-visit";
import { childElements, type Prose } from "../html/prose.ts";

/** Footnotes close their passage. The heading and the links back that a web page gives them are no use on paper. */
export function trimFootnotes({ tree }: Prose): void {
  visit(tree, "element", (element, index, parent) => {
    if (element.properties.dataFootnotes !== undefined) element.children = childElements(element, "ol");
    if (element.properties.dataFootnoteBackref === undefined || !parent || index === undefined) return undefined;
    parent.children.splice(index, 1);
    return index;
  });
}
