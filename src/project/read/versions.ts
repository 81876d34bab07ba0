import { toString as textOf } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import { compareVersions } from "../../analysis/diff/compare.ts";
import type { Differences, RuleText, Version } from "../../analysis/diff/version.ts";
import { fill } from "../../analysis/live.ts";
import { Scope } from "../../character/scope.ts";
import { Fault, Report } from "../../diagnostics/report.ts";
import { quoted } from "../../diagnostics/words.ts";
import { filledText } from "../../documents/rules/figures.ts";
import { blocksFor, openingOf } from "../../documents/rules/opening.ts";
import { valueName } from "../../formula/names.ts";
import type { Grid } from "../../ruleset/exhibits.ts";
import type { Audience, Rule } from "../../ruleset/rule.ts";
import { isForGm } from "../../source/audience.ts";
import type { RuleFile } from "../../source/rule-file.ts";
import type { Project } from "./open.ts";

function ruleText({ ruleset, worked }: Project, rule: RuleFile, audience: Audience): RuleText | undefined {
  if (audience === "players" && isForGm(rule.passage.tree)) return undefined;
  const summary = fill(Scope.assuming(ruleset), rule.summary, new Report());
  const prose = blocksFor(audience, rule.passage).filter(({ type }) => !["yaml", "code", "html"].includes(type));
  return {
    gist: (summary ? filledText(summary) : openingOf({ ruleset, worked }, rule, audience)).replace(/\s+/g, " "),
    wording: prose
      .map((node) => textOf(node))
      .join(" ")
      .replace(/\s+/g, " "),
  };
}

function isGmTable(rule: Rule, table: string | Grid): boolean {
  const { passage, definitions, exhibits } = rule as RuleFile;
  const ids = [
    ...definitions.tables.map(({ id }) => id),
    ...exhibits.flatMap((exhibit) => (exhibit.kind === "grid" && exhibit.id) || []),
  ];
  const named = typeof table === "string" ? ids.find(({ text }) => valueName(text) === valueName(table)) : table;
  const line = named?.place.line ?? 0;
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
