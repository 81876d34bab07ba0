import type { Heading, Nodes, Paragraph, Root, RootContent } from "mdast";
import { visit } from "unist-util-visit";
import type { Checked } from "../../analysis/check.ts";
import { listed } from "../../diagnostics/words.ts";
import { overrides } from "../../ruleset/rule.ts";
import type { RuleFile } from "../../source/rule-file.ts";
import type { BookPassage } from "../book.ts";
import type { Words } from "../booklet/words.ts";
import { workedNodes } from "./worked-nodes.ts";

export interface Setting {
  readonly worked: Checked["worked"];
  readonly designerNotes: boolean;
  readonly words: Words;
}

/** Lets the text refer to a table by its id. */
function withId(node: Nodes, id: string | undefined): Nodes {
  return node.type === "table" && id
    ? { ...node, data: { ...node.data, hProperties: { ...node.data?.hProperties, id } } }
    : node;
}

function copied(node: Nodes, rule: RuleFile, setting: Setting): Nodes[] {
  const exhibit = rule.exhibitAt.get(node);
  if (exhibit) {
    const worked = setting.worked.get(exhibit);
    const made = worked ? workedNodes(worked, setting.words) : [];
    for (const each of made) {
      visit(each, (part) => {
        part.position = node.position;
      });
    }
    return made.map((each) => withId(each, "id" in exhibit ? exhibit.id?.text : undefined));
  }
  const isNote = node.type === "callout" && node.kind === "why";
  if (rule.unprinted.has(node) || (isNote && !setting.designerNotes)) return [];
  const copy =
    "children" in node
      ? ({ ...node, children: node.children.flatMap((child) => copied(child, rule, setting)) } as Nodes)
      : { ...node };
  return [withId(copy, rule.tableIds.get(node))];
}

/** A copy of a file's text with the engine's work in it, and its top headings moved to `depth`. */
export function workedPassage(rule: RuleFile, setting: Setting, depth: number): BookPassage {
  const [tree] = copied(rule.passage.tree, rule, setting) as [Root];
  const headings: Heading[] = [];
  visit(tree, "heading", (heading) => void headings.push(heading));
  const shift = depth - Math.min(...headings.map((heading) => heading.depth));
  for (const heading of headings) heading.depth = Math.min(6, heading.depth + shift) as Heading["depth"];
  return { file: rule.passage.file, tree, isShipped: rule.layer !== "own" };
}

/** A rule that the GM overrides is still printed, since some of it may hold. The reader must be told which wins. */
function overriddenRemark(winners: readonly RuleFile[]): Paragraph[] {
  if (winners.length === 0) return [];
  const names = listed(
    winners.map(({ name }) => `“${name}”`),
    "or",
  );
  const value = `Where this rule and ${names} differ, follow the ${winners.length > 1 ? "other" : "latter"}.`;
  return [{ type: "paragraph", children: [{ type: "emphasis", children: [{ type: "text", value }] }] }];
}

/** A rule as a section of a chapter, under its name. */
export function rulePassage(rule: RuleFile, setting: Setting, others: readonly RuleFile[] = []): BookPassage {
  const { tree, ...passage } = workedPassage(rule, setting, 3);
  const winners = others.filter((other) => other.layer === "own" && overrides(other, rule));
  const secret = overriddenRemark(winners.filter(({ isSecret }) => isSecret));
  const children: RootContent[] = [
    ...tree.children.filter(({ type }) => type === "yaml"),
    { type: "heading", depth: 2, children: [{ type: "text", value: rule.name }] },
    ...overriddenRemark(winners.filter(({ isSecret }) => !isSecret)),
    ...secret.map((remark): RootContent => ({ type: "callout", kind: "gm", children: [remark] })),
    ...tree.children.filter(({ type }) => type !== "yaml"),
  ];
  return { ...passage, rule: rule.id, tree: { ...tree, children } };
}
