import { closeNode, type Plugin, pushNode, pushText, readingOf, startOfLine } from "./plugin.ts";

/** A list counts twice, once for itself and once for its item. */
export const DEEPEST_BLOCK = 110;

/** markdown-it drops what is nested too deeply. Here it is kept, as text. */
export const nesting: Plugin = {
  syntax(parser) {
    parser.block.ruler.before("table", "nesting", (state, line) => {
      if (state.level < DEEPEST_BLOCK) return false;
      const { source, report } = readingOf(state);
      const message = `this is nested more than ${DEEPEST_BLOCK / 2} deep, so its marks are printed as typed`;
      report.warn(
        "limit",
        source.placeAt(startOfLine(state, line)),
        message,
        "Use fewer levels of lists and quotations.",
      );
      pushNode(state, { type: "paragraph", children: [] }, 1);
      pushText(state, startOfLine(state, line), state.eMarks[line] ?? 0);
      closeNode(state);
      state.line = line + 1;
      return true;
    });
  },
};
