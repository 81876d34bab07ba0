import type { Root } from "hast";
import { eachElement } from "./elements.ts";

const TYPES = new Map(
  Object.entries({ 1: "decimal", a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" }),
);
const STYLE =
  /(?:^|;)\s*list-style(?:-type)?\s*:[^;]{0,40}?\b((?:lower|upper)-(?:alpha|latin|roman)|lower-greek|decimal(?:-leading-zero)?|disc|circle|square|none)\b/i;

/** Keeps how a list is lettered or numbered. Only a name from those above passes from what was typed to the page's CSS. */
export function styleLists(tree: Root): void {
  eachElement(tree, ({ tagName, properties }) => {
    if (tagName !== "ol" && tagName !== "ul" && tagName !== "li") return;
    const name = STYLE.exec(String(properties.style ?? ""))?.[1]?.toLowerCase() ?? TYPES.get(String(properties.type));
    properties.type = undefined;
    properties.style = name && `--numerals:${name}`;
  });
}
