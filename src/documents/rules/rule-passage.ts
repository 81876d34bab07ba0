import type { Heading, Nodes, Root, RootContent } from "mdast";
import { visit } from "unist-util-visit";
import type { Checked } from "../../analysis/check.ts";
import { listed } from "../../diagnostics/words.ts";
import { overrides, type Rule } from "../../ruleset/rule.ts";
import type { Passage } from "../../source/markdown/nodes.ts";
import type { RuleFile } from "../../source/rule-file.ts";
import { workedNodes } from "./worked-nodes.ts";

export interface Setting {
  readonly worked: Checked["worked"];
  readonly designerNotes: boolean;
}

function copied(node: Nodes, rule: RuleFile, setting: Setting): Nodes[] {
  const exhibit = rule.exhibitAt.get(node);
  if (exhibit) {
    const worked = setting.worked.get(exhibit);
    const made = worked ? workedNodes(worked) : [];
    for (const each of made) {
      visit(each, (part) => {
        part.position = node.position;
      });
    }
    return made;
  }
  const isNote = node.type === "callout" && node.kind === "why";
  if (node.type === "yaml" || rule.unprinted.has(node) || (isNote && !setting.designerNotes)) return [];
  return [
    "children" in node
      ? ({ ...node, children: node.children.flatMap((child) => copied(child, rule, setting)) } as Nodes)
      : { ...node },
  ];
}

/** A copy of a file's text with the engine's work in it, and its top headings moved to `depth`. */
export function workedPassage(rule: RuleFile, setting: Setting, depth: number): Passage {
  const [tree] = copied(rule.passage.tree, rule, setting) as [Root];
  const headings: Heading[] = [];
  visit(tree, "heading", (heading) => void headings.push(heading));
  const shift = depth - Math.min(...headings.map((heading) => heading.depth));
  for (const heading of headings) heading.depth = Math.min(6, heading.depth + shift) as Heading["depth"];
  return { file: rule.passage.file, tree };
}

/** A rule that the GM overrides is still printed, since some of it may hold. The reader must be told which wins. */
function overriddenRemark(rule: Rule, others: readonly Rule[]): RootContent[] {
  const winners = others
    .filter((other) => other.layer === "own" && overrides(other, rule))
    .map(({ name }) => `“${name}”`);
  const value = `Where this rule and ${listed(winners, "or")} differ, follow the ${winners.length > 1 ? "other" : "latter"}.`;
  return winners.length === 0
    ? []
    : [{ type: "paragraph", children: [{ type: "emphasis", children: [{ type: "text", value }] }] }];
}

/** A rule as a section of a chapter, under its name. */
export function rulePassage(rule: RuleFile, setting: Setting, others: readonly Rule[] = []): Passage {
  const { file, tree } = workedPassage(rule, setting, 3);
  const heading: RootContent = { type: "heading", depth: 2, children: [{ type: "text", value: rule.name }] };
  return { file, tree: { ...tree, children: [heading, ...overriddenRemark(rule, others), ...tree.children] } };
}
