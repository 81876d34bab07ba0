// A link's or a footnote's label is read as one only if it is defined, and the definition may be in another piece.
import type { Nodes } from "mdast";
import { normalizeIdentifier } from "micromark-util-normalize-identifier";
import { eachBlock } from "../walk.ts";

const LABEL = String.raw`\[((?:[^[\]\\]|\\[^]){1,999})\]`;
const ANY = new RegExp(LABEL, "g");
const DEFINED = new RegExp(String.raw`^[ \t>]{0,20}${LABEL}:`, "gm");

/** A label that is wrapped in a quotation has the quotation's marks in it. */
const identifierOf = (label: string): string => normalizeIdentifier(label.replace(/\n[ \t>]*/g, " "));

/** The labels that a text seems to define. A footnote's starts with `^`. */
export function likelyLabels(text: string): Set<string> {
  return new Set(Array.from(text.matchAll(DEFINED), ([, label = ""]) => identifierOf(label)));
}

export function definedLabels(tree: Nodes): Set<string> {
  const labels = new Set<string>();
  eachBlock(tree, (node) => {
    if (node.type === "definition") labels.add(identifierOf(node.identifier));
    else if (node.type === "footnoteDefinition") labels.add(identifierOf(`^${node.identifier}`));
  });
  return labels;
}

/** Lines to parse before a piece, which define such of the labels as it uses. */
export function definitionsFor(piece: string, labels: ReadonlySet<string>): string {
  if (labels.size === 0) return "";
  const used = new Set(Array.from(piece.matchAll(ANY), ([, label = ""]) => identifierOf(label)));
  const lines = [...used].filter((label) => labels.has(label)).map((label) => `[${label}]: x\n\n`);
  return lines.length > 0 ? `${lines.join("")}***\n` : "";
}
