import type { Extension as NodeExtension } from "mdast-util-from-markdown";
import type { Construct, ConstructRecord, Extension } from "micromark-util-types";
// This declares the two lists that remark-parse reads from a processor.
import type {} from "remark-parse";
import type { Processor, Plugin as RemarkPlugin } from "unified";

/** A remark plugin that teaches the parser more syntax. */
export function extension(tokens: Extension, nodes: NodeExtension = {}): RemarkPlugin {
  return function (this: Processor): undefined {
    const data = this.data();
    data.micromarkExtensions = [...(data.micromarkExtensions ?? []), tokens];
    data.fromMarkdownExtensions = [...(data.fromMarkdownExtensions ?? []), nodes];
  };
}

/** Another's remark plugin, with each of its rules for blocks and for text replaced by those that `change` gives. */
export function narrowed<Options>(
  plugin: (options: Options) => undefined,
  options: Options,
  change: (rule: Construct) => Construct[],
): RemarkPlugin {
  const changed = (rules: ConstructRecord = {}): ConstructRecord =>
    Object.fromEntries(
      Object.entries(rules)
        .map(([code, listed = []]) => [code, [listed].flat().flatMap(change)] as const)
        .filter(([, listed]) => listed.length > 0),
    );
  return function (this: Processor): undefined {
    plugin.call(this, options);
    const added = this.data().micromarkExtensions?.at(-1);
    if (added) Object.assign(added, { flow: changed(added.flow), text: changed(added.text) });
  };
}

/** Matches a sticky pattern at one place. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** A rule that is tried only where a sticky pattern matches the text. */
export function onlyAt(pattern: RegExp, text: string, rule: Construct): Construct {
  return {
    ...rule,
    tokenize(effects, ok, nok) {
      return matchAt(pattern, text, this.now().offset) ? rule.tokenize.call(this, effects, ok, nok) : nok;
    },
  };
}
