import { summaryOf } from "../../analysis/reminders.ts";
import { nameKey } from "../../formula/names.ts";
import { isForGm } from "../../source/audience.ts";
import type { Campaign } from "../../source/campaign.ts";
import type { RuleFile } from "../../source/rule-file.ts";
import { withApostrophes } from "../html/quotes.ts";
import { renderTemplate } from "../html/templates.ts";
import type { PageDesign } from "../page-design.ts";
import { PAPER_SIZES } from "../paper.ts";
import { firstSentence, openingOf, type WorkedRules } from "../rules/opening.ts";
import { type ReminderView, reminderView } from "./view.ts";

export interface SummaryChapter {
  /** Absent when no rule names a chapter. */
  readonly title?: string;
  readonly rules: readonly ReminderView[];
}

/** Whether all that the rule says, headings aside, is in boxes for the GM. */
function isAllSecret({ passage, unprinted }: RuleFile): boolean {
  const silent = ["yaml", "heading", "definition", "footnoteDefinition"];
  const blocks = passage.tree.children.filter((block) => !silent.includes(block.type) && !unprinted.has(block));
  const said = blocks.filter((block) => block.type !== "html" || !/^<!--[^>]*-->$/.test(block.value.trim()));
  return said.length > 0 && said.every((block) => block.type === "callout" && block.kind === "gm");
}

function lineOf(checked: WorkedRules, rule: RuleFile): ReminderView {
  const summary = summaryOf(checked.ruleset, rule);
  return reminderView(
    summary.text.length > 0 ? summary : { ...summary, text: [firstSentence(openingOf(checked, rule, "players"))] },
  );
}

/** The rules that the players may know of, in the booklet's order. */
export function summaryChapters({ rules, presentation }: Campaign, checked: WorkedRules): SummaryChapter[] {
  const open = rules.filter(
    (rule) => !isForGm(rule.passage.tree) && !isAllSecret(rule) && !summaryOf(checked.ruleset, rule).secret,
  );
  const unplaced = open.some(({ chapter }) => chapter) ? "More house rules" : "";
  const named = [...presentation.outline, ...open.flatMap(({ chapter }) => chapter ?? []), unplaced];
  return named
    .filter((title, at) => named.findIndex((other) => nameKey(other) === nameKey(title)) === at)
    .map((title) => ({
      title: withApostrophes(title) || undefined,
      rules: open
        .filter(({ chapter = unplaced }) => nameKey(chapter) === nameKey(title))
        .map((rule) => lineOf(checked, rule)),
    }))
    .filter((chapter) => chapter.rules.length > 0);
}

export function summaryHtml(chapters: readonly SummaryChapter[], design: PageDesign): string {
  const { title, language, paper, templates, styles } = design;
  const size = PAPER_SIZES[paper];
  return renderTemplate(templates, "summary.hbs", { title: withApostrophes(title), language, styles, size, chapters });
}
