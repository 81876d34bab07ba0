import type { Nodes } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import { compareVersions } from "../analysis/diff/compare.ts";
import type { Differences, RuleText, Version } from "../analysis/diff/version.ts";
import { fill } from "../analysis/live.ts";
import { Scope } from "../character/scope.ts";
import { Fault, Report } from "../diagnostics/report.ts";
import { quoted } from "../diagnostics/words.ts";
import { chaptersFor } from "../documents/booklet/edition.ts";
import { wordsFor } from "../documents/booklet/words.ts";
import { filledText } from "../documents/rules/figures.ts";
import { workedPassage } from "../documents/rules/rule-passage.ts";
import { valueName } from "../formula/names.ts";
import type { Audience, Rule } from "../ruleset/rule.ts";
import { isForGm } from "../source/audience.ts";
import type { Passage } from "../source/markdown/nodes.ts";
import type { RuleFile } from "../source/rule-file.ts";
import type { Project } from "./open.ts";

function blocksFor(audience: Audience, passage: Passage): Nodes[] {
  const [chapter] = chaptersFor(audience, [{ title: "", kind: "chapter", passages: [passage] }]);
  return chapter?.passages[0]?.tree.children ?? [];
}

function ruleText({ ruleset, worked }: Project, rule: RuleFile, audience: Audience): RuleText | undefined {
  if (audience === "players" && isForGm(rule.passage.tree)) return undefined;
  const summary = fill(Scope.assuming(ruleset), rule.summary, new Report());
  const opening = blocksFor(
    audience,
    workedPassage(rule, { worked, designerNotes: false, words: wordsFor("en") }, 3),
  ).find(({ type }) => type === "paragraph");
  const prose = blocksFor(audience, rule.passage).filter(({ type }) => !["yaml", "code", "html"].includes(type));
  return {
    gist: (summary ? filledText(summary) : textOf(opening)).replace(/\s+/g, " "),
    wording: prose
      .map((node) => textOf(node))
      .join(" ")
      .replace(/\s+/g, " "),
  };
}

function isGmTable(rule: Rule, id: string): boolean {
  const { passage, definitions, exhibits } = rule as RuleFile;
  const ids = [
    ...definitions.tables.map((table) => table.id),
    ...exhibits.flatMap((exhibit) => (exhibit.kind === "grid" && exhibit.id) || []),
  ];
  const line = ids.find(({ text }) => valueName(text) === valueName(id))?.place.line ?? 0;
  let inside = false;
  visit(passage.tree, "callout", ({ kind, position }) => {
    inside ||= kind === "gm" && position !== undefined && position.start.line <= line && line <= position.end.line;
  });
  return inside;
}

function versionOf(project: Project): Version {
  if (project.source.kind === "plain") {
    throw new Fault("no-campaign", `${quoted(project.source.name)} is plain Markdown, with no rules to compare`, {
      hint: "Give two campaigns, such as a copy of the folder from before the change and the folder as it is now.",
    });
  }
  return {
    ruleset: project.ruleset,
    isGmTable,
    textOf: (rule, audience) => ruleText(project, rule as RuleFile, audience),
  };
}

export function compareProjects(before: Project, after: Project): Record<Audience, Differences> {
  return compareVersions(versionOf(before), versionOf(after));
}
