import type { RootContent } from "mdast";
import { blankLine } from "micromark-core-commonmark";
import { factorySpace } from "micromark-factory-space";
import type { Construct, State } from "micromark-util-types";
import type { Plugin as RemarkPlugin } from "unified";
import { extension } from "./extension.ts";
import { byCode, type Line, lineAt, NODES, take } from "./rules.ts";

const INDENT = 4;

const indent: Construct = {
  partial: true,
  tokenize(effects, ok, nok) {
    const after: State = (code) => {
      const [, token] = this.events.at(-1) ?? [];
      return (token?.type === "marks" && this.sliceSerialize(token, true).length === INDENT ? ok : nok)(code);
    };
    return factorySpace(effects, after, "marks", INDENT + 1);
  },
};

/** A rule for a line that opens a node, which holds the lines below that are indented by four. */
export function indentedRule(
  text: string,
  starts: string,
  open: (line: Line) => RootContent | undefined,
): RemarkPlugin {
  const rule: Construct = {
    tokenize(effects, ok, nok) {
      const line = lineAt(text, this.now().offset);
      const node = open(line);
      if (!node) return nok;
      effects.enter("node", { node, _container: true });
      return take(this, effects, line, ok, nok);
    },
    continuation: { tokenize: (effects, ok, nok) => effects.check(blankLine, ok, effects.attempt(indent, ok, nok)) },
    exit: (effects) => void effects.exit("node"),
  };
  return extension({ document: byCode(starts, rule) }, NODES);
}
