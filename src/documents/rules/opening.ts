import type { Nodes } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import type { Checked } from "../../analysis/check.ts";
import { Report } from "../../diagnostics/report.ts";
import type { Audience } from "../../ruleset/rule.ts";
import { isSecret } from "../../ruleset/sheet/formulas.ts";
import { formulaOf } from "../../ruleset/vocabulary.ts";
import type { Passage } from "../../source/markdown/nodes.ts";
import type { RuleFile } from "../../source/rule-file.ts";
import { chaptersFor } from "../booklet/edition.ts";
import { wordsFor } from "../booklet/words.ts";
import { workedPassage } from "./rule-passage.ts";

export type WorkedRules = Pick<Checked, "ruleset" | "worked">;

export function blocksFor(audience: Audience, passage: Passage): Nodes[] {
  const [chapter] = chaptersFor(audience, [{ title: "", kind: "chapter", passages: [passage] }]);
  return chapter?.passages[0]?.tree.children ?? [];
}

/** A rule's first paragraph that this audience may read, with its live values. It stands in for a summary. */
export function openingOf({ ruleset, worked }: WorkedRules, rule: RuleFile, audience: Audience): string {
  const passage = workedPassage(rule, { worked, designerNotes: false, words: wordsFor("en") }, 3);
  const secretLines = rule.exhibits.flatMap((exhibit) =>
    audience === "players" &&
    exhibit.kind === "live" &&
    isSecret(ruleset, formulaOf(ruleset, exhibit.expression, new Report()))
      ? [exhibit.place.line]
      : [],
  );
  const opening = blocksFor(audience, passage).find(
    ({ type, position }) =>
      type === "paragraph" &&
      !secretLines.some((line) => position && position.start.line <= line && line <= position.end.line),
  );
  return textOf(opening, { includeHtml: false }).replace(/\s+/g, " ").trim();
}

export function firstSentence(text: string): string {
  const [first] = new Intl.Segmenter("en", { granularity: "sentence" }).segment(text);
  return first?.segment.trim() ?? "";
}
