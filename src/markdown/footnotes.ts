import type { StateInline } from "markdown-it";
import type { FootnoteDefinition, PhrasingContent } from "mdast";
import {
  closeNode,
  indentOf,
  lineOf,
  matchAt,
  type Plugin,
  pushIndented,
  pushNode,
  readingOf,
  startOfLine,
} from "./plugin.ts";
import { replaceNodes } from "./walk.ts";

const DEFINITION = /^\[\^([^\s[\]]{1,200})\]:[ \t]*/;
const CALL = /\[\^([^\s[\]]{1,200})\]/y;

const IN_PLACE = /\^\[((?:[^[\]]|\[\[?[^[\]]{0,200}\]\]?){2,2000})\](?![([])/y;

/** Until the tree is mended, the note's words stand in the sentence, in a definition with no identifier. */
function noteInPlace(state: StateInline, silent: boolean): boolean {
  const [typed] = (!silent && state.src[state.pos] === "^" && matchAt(IN_PLACE, state.src, state.pos)) || [];
  const { pos, posMax } = state;
  if (!typed || pos + typed.length > posMax) return false;
  readingOf(state).footnotes.add("");
  pushNode(state, { type: "footnoteDefinition", identifier: "", children: [] }, 1);
  [state.pos, state.posMax] = [pos + 2, pos + typed.length - 1];
  state.md.inline.tokenize(state);
  closeNode(state);
  [state.pos, state.posMax] = [pos + typed.length, posMax];
  return true;
}

/** `[^label]` with its definition, and `^[a note written in place]`. */
export const footnotes: Plugin = {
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
    parser.inline.ruler.before("link", "note-in-place", noteInPlace);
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
    const inPlace: FootnoteDefinition[] = [];
    replaceNodes(tree, (node) => {
      if (node.type !== "footnoteDefinition" || node.identifier !== "") return undefined;
      const { position } = node;
      const identifier = `in-place-${inPlace.length + 1}`;
      const children = node.children as unknown as PhrasingContent[];
      inPlace.push({ ...node, identifier, children: [{ type: "paragraph", children, position }] });
      return [{ type: "footnoteReference", identifier, position }];
    });
    tree.children = tree.children.concat(inPlace);
    const called = new Set<string>();
    replaceNodes(tree, (node) => void (node.type === "footnoteReference" && called.add(node.identifier)));
    replaceNodes(tree, (node) =>
      node.type === "footnoteDefinition" && !called.delete(node.identifier) ? node.children : undefined,
    );
  },
};
