import type { Ruleset } from "../../ruleset/ruleset.ts";
import { withApostrophes } from "../html/quotes.ts";
import { renderTemplate, type Templates } from "../html/templates.ts";
import { PAPER_SIZES, type Paper } from "../paper.ts";
import { type Member, rosterView } from "./view.ts";

export interface RosterDesign {
  readonly title: string;
  readonly language: string;
  readonly paper: Paper;
  readonly templates: Templates;
  /** The text of each `<style>` element, in order. */
  readonly styles: readonly string[];
}

/** The GM's page on a party, on the same paper as its sheets. */
export function rosterHtml(ruleset: Ruleset, party: readonly Member[], design: RosterDesign): string {
  const { title, language, paper, templates, styles } = design;
  return renderTemplate(templates, "roster.hbs", {
    title: withApostrophes(title),
    language,
    size: PAPER_SIZES[paper === "a4" || paper === "a5" ? "a4" : "letter"],
    styles,
    ...rosterView(ruleset, party),
  });
}
