import type { Checked } from "../../engine/analysis/check.ts";
import { nameKey } from "../../engine/formula/names.ts";
import type { Project } from "../../load/open.ts";
import type { Campaign } from "../../rule-files/campaign.ts";
import type { RuleFile } from "../../rule-files/rule-file.ts";
import { withApostrophes } from "../shared/html/quotes.ts";
import { renderTemplate } from "../shared/html/templates.ts";
import type { PageDesign } from "../shared/page-design.ts";
import { PAPER_SIZES } from "../shared/paper.ts";
import { gistOf, sentencesOf, summaryFor } from "../shared/rules/opening.ts";
import { type ReminderView, reminderView } from "./view.ts";

export interface SummaryChapter {
  /** Absent when no rule names a chapter. */
  readonly title?: string;
  readonly rules: readonly ReminderView[];
}

function lineOf(checked: Checked, rule: RuleFile): ReminderView {
  const text = gistOf("players", rule, checked, (opening) => sentencesOf(opening)[0] ?? "");
  return reminderView({ label: rule.name, text: [text], secret: false });
}

/** The rules that the players may know of. */
function summarisedRules({ rules }: Campaign, checked: Checked): RuleFile[] {
  return rules.filter((rule) => !rule.isSecret && summaryFor("players", rule, checked) !== undefined);
}

/** The summary's lines, in the booklet's order. */
export function summaryChapters(campaign: Campaign, checked: Checked): SummaryChapter[] {
  const { presentation } = campaign;
  const open = summarisedRules(campaign, checked);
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

/** Whether there is any house rule to tell the players of. */
export function hasSummary({ source, ...checked }: Project): boolean {
  return source.kind === "campaign" && summarisedRules(source.campaign, checked).length > 0;
}
