import { h } from "hastscript";
import { visit } from "unist-util-visit";
import type { Prose } from "../html/prose.ts";
import type { Edition } from "./edition.ts";

const SHARED_LABELS = { why: "Designer’s note", example: "Example" };

const LABELS: Readonly<Record<Edition, ReadonlyMap<string, string>>> = {
  players: new Map(Object.entries({ ...SHARED_LABELS, ruling: "Finer point" })),
  gm: new Map(Object.entries({ ...SHARED_LABELS, ruling: "Our ruling", gm: "For the GM" })),
};

/** A kind of the writer's own, such as `[!warning]`, is its own label until it has a title. */
function ownLabel(kind: string): string {
  return kind.replace(/[-_]/g, " ").replace(/^./u, (letter) => letter.toUpperCase());
}

/** Heads each callout with its label and title. */
export function labelBoxes({ tree }: Prose, edition: Edition): void {
  visit(tree, { tagName: "aside" }, (box) => {
    const { dataKind, dataTitle, id } = box.properties;
    const kind = String(dataKind ?? "");
    const title = String(dataTitle ?? "");
    const label = LABELS[edition].get(kind) ?? (title ? "" : ownLabel(kind));
    const heading = [
      label && h("span.box-label", label),
      title && title.toLowerCase() !== label.toLowerCase() && h("span.box-title", title),
    ].flatMap((part) => (part ? [part, " "] : []));
    box.properties = { id, className: ["box"], dataKind, role: "note" };
    if (heading.length > 0) box.children.unshift(h("p.box-heading", heading));
  });
}
