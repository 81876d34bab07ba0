import type { FootnoteDefinition } from "mdast";
import {
  indentOf,
  lineOf,
  matchAt,
  type Plugin,
  pushIndented,
  pushNode,
  readingOf,
  replaceNodes,
  startOfLine,
} from "./plugin.ts";

const DEFINITION = /^\[\^([^\s[\]]{1,200})\]:[ \t]*/;
const CALL = /\[\^([^\s[\]]{1,200})\]/y;

/** `[^label]` with its definition, and `^[a note written in place]`. */
export const footnotes: Plugin = {
  rewrite({ draft }) {
    const notes: string[] = [];
    draft.replace(/(?<![\\[])\^\[((?:[^[\]\n]|\[\[?[^[\]\n]{0,200}\]\]?){2,2000})\](?![([])/g, ([, note]) => {
      notes.push(`\n\n[^in-place-${notes.length + 1}]: ${note}`);
      return `[^in-place-${notes.length}]`;
    });
    if (notes.length > 0) draft.edit([{ start: draft.text.length, end: draft.text.length, text: notes.join("") }]);
  },
  syntax(parser) {
    parser.block.ruler.before(
      "reference",
      "footnote",
      (state, line, end, silent) => {
        const [marker, label] =
          (state.src[startOfLine(state, line)] === "[" && DEFINITION.exec(lineOf(state, line))) || [];
        if (!marker || !label || indentOf(state, line) > 3) return false;
        if (silent) return true;
        const node: FootnoteDefinition = {
          type: "footnoteDefinition",
          identifier: label.toLowerCase(),
          label,
          children: [],
        };
        readingOf(state).footnotes.add(node.identifier);
        state.bMarks[line] = startOfLine(state, line) + marker.length;
        state.tShift[line] = 0;
        state.sCount[line] = state.blkIndent + 4;
        pushIndented(state, node, line, line, end);
        return true;
      },
      { alt: ["paragraph", "reference"] },
    );
    parser.inline.ruler.before("link", "footnote", (state, silent) => {
      const [call, label] = (!silent && state.src[state.pos] === "[" && matchAt(CALL, state.src, state.pos)) || [];
      if (!call || !label || !readingOf(state).footnotes.has(label.toLowerCase())) return false;
      pushNode(state, { type: "footnoteReference", identifier: label.toLowerCase(), label });
      state.pos += call.length;
      return true;
    });
  },
  /** A footnote that nothing calls would not be printed, so it stays where it was typed, as text. */
  mend({ tree }, reading) {
    if (reading.footnotes.size === 0) return;
    const called = new Set<string>();
    replaceNodes(tree, (node) => void (node.type === "footnoteReference" && called.add(node.identifier)));
    replaceNodes(tree, (node) =>
      node.type === "footnoteDefinition" && !called.delete(node.identifier) ? node.children : undefined,
    );
  },
};
