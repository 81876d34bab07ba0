import type { FootnoteDefinition, Root } from "mdast";
import { placeAt } from "../diagnostics/place.ts";
import { placeOfNode } from "./nodes.ts";
import { matchAt } from "./parser/extension.ts";
import { textRule } from "./parser/rules.ts";
import type { Plugin, Reading } from "./plugin.ts";
import { eachNode, replaceNodes } from "./walk.ts";

const CALL = /\[\^[^\s[\]]{1,200}\]/g;
const IN_PLACE = /\^\[((?:[^[\]]|\[\[?[^[\]]{0,200}\]\]?){2,2000})\](?![([])/y;

function moveNotesInPlace(tree: Root): void {
  const notes: FootnoteDefinition[] = [];
  replaceNodes(tree, (node) => {
    if (node.type !== "emphasis" || !node.data?.isNote) return undefined;
    const [{ children, position }, identifier] = [node, `in-place-${notes.length + 1}`];
    notes.push({
      type: "footnoteDefinition",
      identifier,
      children: [{ type: "paragraph", children, position }],
      position,
    });
    return [{ type: "footnoteReference", identifier, position }];
  });
  tree.children = tree.children.concat(notes);
}

/** The labels that are called. A call with no note is still text. */
function callsIn(tree: Root, { source: { file }, report }: Reading): Set<string> {
  const called = new Set<string>();
  eachNode(tree, (node) => {
    if (node.type === "footnoteReference") called.add(node.identifier);
    if (node.type !== "text" || !node.value.includes("[^")) return;
    const { start, end } = node.position ?? {};
    const from = start?.offset ?? 0;
    for (const { 0: call, index } of file.text.slice(from, end?.offset ?? 0).matchAll(CALL)) {
      if (file.text[from + index - 1] === "\\" || !node.value.includes(call)) continue;
      const message = `the footnote ${call} has no text, so its mark is printed as typed`;
      const hint = `Add a line to this file that starts with "${call}: ", or take the mark out.`;
      report.warn("footnote", { ...placeAt(file, from + index), length: call.length }, message, hint);
    }
  });
  return called;
}

/** `^[a note written in place]`, and footnotes that lack their call or their text. remark-gfm reads the others. */
export const footnotes: Plugin = {
  syntax: ({ text }) => [
    textRule("^", (start) => {
      const typed = matchAt(IN_PLACE, text, start)?.[0];
      if (!typed) return undefined;
      const end = start + typed.length;
      const inside = [{ start: start + 2, end: end - 1, isText: true }];
      return { start, end, node: { type: "emphasis", children: [], data: { isNote: true } }, inside };
    }),
  ],
  mend({ tree, file }, reading) {
    if (!/\^\[|\[\^/.test(reading.source.text)) return;
    moveNotesInPlace(tree);
    const [called, defined] = [callsIn(tree, reading), new Set<string>()];
    replaceNodes(tree, (node) => {
      if (node.type !== "footnoteDefinition") return undefined;
      const call = `[^${node.label}]`;
      const warn = (message: string, hint: string): void =>
        reading.report.warn("footnote", placeOfNode(file, node), message, hint);
      const isUsed = called.has(node.identifier) && !defined.has(node.identifier);
      if (node.children.length === 0) warn(`the footnote ${call} has no text`, "Type its text after the colon.");
      else if (defined.has(node.identifier))
        warn(`there is a footnote ${call} already, so this one is printed as ordinary text`, "Give it another label.");
      else if (!isUsed)
        warn(
          `nothing refers to the footnote ${call}, so it is printed as ordinary text`,
          `Put ${call} after the words that it belongs to, or take the footnote out.`,
        );
      defined.add(node.identifier);
      return isUsed ? undefined : node.children;
    });
  },
};
