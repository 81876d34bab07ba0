import type { Element } from "hast";
import { h } from "hastscript";
import { eachNamed } from "../shared/html/elements.ts";
import type { Prose } from "../shared/html/prose.ts";
import type { Words } from "../shared/words.ts";
import { isHeading } from "./anchors.ts";
import type { Edition } from "./edition.ts";
import { isStatBlock } from "./stat-blocks.ts";

/** The kinds that share each look. Any other kind is a plain box. */
const FAMILIES = {
  tip: ["tip", "hint", "success", "check", "done"],
  warning: ["warning", "caution", "attention", "danger", "error", "important", "failure", "bug"],
  quote: ["quote", "cite"],
  "read-aloud": ["read-aloud", "readaloud", "read_aloud", "descriptive", "boxed-text"],
};

function familyOf(box: Element, kind: string): string | undefined {
  return isStatBlock(box) ? "stat-block" : Object.entries(FAMILIES).find(([, kinds]) => kinds.includes(kind))?.[0];
}

/** A label that is printed even beside a title. */
function standingLabel(kind: string, edition: Edition, words: Words): string | undefined {
  if (kind === "ruling") return edition === "gm" ? words.ourRuling : words.finerPoint;
  return new Map([
    ["why", words.designersNote],
    ["example", words.example],
    ["gm", words.gmOnly],
  ]).get(kind);
}

/** A kind such as `[!warning]` is its own label until it has a title, unless its look says what it is. */
function ownLabel(kind: string, family: string | undefined, words: Words): string {
  if (family === "quote" || family === "read-aloud" || family === "stat-block") return "";
  if (kind === "note" || kind === "tip" || kind === "warning") return words[kind];
  return kind.replace(/[-_]/g, " ").replace(/^./u, (letter) => letter.toUpperCase());
}

/** Heads each callout with its label and title, and the GM's words in a sentence with theirs. */
export function labelBoxes({ tree }: Prose, edition: Edition, words: Words): void {
  eachNamed(tree, "mark", (mark) => {
    if (mark.properties.dataGm !== undefined) mark.children.unshift(h("strong.gm-label", `${words.gmOnly} `));
  });
  eachNamed(tree, "aside", (box) => {
    const { dataKind, dataTitle, id } = box.properties;
    const kind = String(dataKind ?? "");
    const title = String(dataTitle ?? "");
    const dataFamily = familyOf(box, kind);
    const label = standingLabel(kind, edition, words) ?? (title ? "" : ownLabel(kind, dataFamily, words));
    const heading = [
      label && h("span.box-label", label),
      title && title.toLowerCase() !== label.toLowerCase() && h("span.box-title", title),
    ].flatMap((part) => (part ? [part, " "] : []));
    box.properties = { id, className: ["box"], dataKind, dataFamily, role: "note" };
    if (heading.length > 0) box.children.unshift(h("p.box-heading", heading));
  });
}

/** Tells the GM that the players do not have this rule or chapter. */
export function labelSecret({ tree }: Prose, isRule: boolean, words: Words): void {
  const heading = isRule ? tree.children.findIndex((node) => node.type === "element" && isHeading(node)) : -1;
  tree.children.splice(heading + 1, 0, h("p.gm-only", h("span", words.gmOnly)));
}
