import type { Element, Root } from "hast";
import { eachElement } from "./elements.ts";

const TYPES = new Map(
  Object.entries({ 1: "decimal", a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" }),
);
const STYLE =
  /(?:^|;)\s*list-style(?:-type)?\s*:[^;]{0,40}?\b((?:lower|upper)-(?:alpha|latin|roman)|lower-greek|decimal(?:-leading-zero)?|disc|circle|square|none)\b/i;

/** How many digits a list's longest number may have. A list of years needs a wider margin than most. */
function digitsOf({ properties, children }: Element): number {
  const items = children.flatMap((child) => (child.type === "element" ? [child] : []));
  const last = items.reduce(
    (most, item) => Math.max(most + 1, Number(item.properties.value) || 0),
    (Number(properties.start) || 1) - 1,
  );
  return Math.min(String(last).length, 9);
}

/** Keeps how a list is lettered or numbered. Only a name from those above passes from what was typed to the page's CSS. */
export function styleLists(tree: Root): void {
  eachElement(tree, (element) => {
    const { tagName, properties } = element;
    if (tagName !== "ol" && tagName !== "ul" && tagName !== "li") return;
    const name = STYLE.exec(String(properties.style ?? ""))?.[1]?.toLowerCase() ?? TYPES.get(String(properties.type));
    properties.type = undefined;
    const digits = tagName === "ol" ? digitsOf(element) : 0;
    const styles = [name && `--numerals:${name}`, digits > 2 && `--digits:${digits}`];
    properties.style = styles.filter(Boolean).join(";") || undefined;
  });
}
