import { fieldText } from "../../character/entries.ts";
import { Scope } from "../../character/scope.ts";
import { evaluate } from "../../formula/evaluate.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";
import { SEED_FIELD, type Sheet } from "../../ruleset/sheet/model.ts";
import { withApostrophes } from "../html/quotes.ts";
import { renderTemplate, type Templates } from "../html/templates.ts";
import { PAPER_SIZES, type Paper } from "../paper.ts";
import { pagesView, type Setter } from "./view.ts";

/** A sheet needs a whole page, so a booklet's small paper stands for the one that folds to it. */
const SHEET_PAPERS: Record<Paper, Paper> = { a4: "a4", a5: "a4", letter: "letter", "half-letter": "letter" };

export interface SheetDesign {
  readonly title: string;
  readonly language: string;
  readonly paper: Paper;
  readonly templates: Templates;
  /** The text of each `<style>` element. */
  readonly styles: readonly string[];
  /** The address of the link that marks a field's box. */
  readonly link: Setter["link"];
}

/** The blank sheet as one self-contained page, in which each field is a link. */
export function sheetHtml(ruleset: Ruleset, sheet: Sheet, design: SheetDesign): string {
  const { title, language, paper, templates, styles, link } = design;
  const nobody = Scope.exactly(ruleset, new Map());
  const print: Setter["print"] = (formula) =>
    withApostrophes(fieldText({ kind: "text", format: "plain" }, evaluate(formula, nobody)));
  return renderTemplate(templates, "sheet.hbs", {
    title: withApostrophes(title),
    language,
    size: PAPER_SIZES[SHEET_PAPERS[paper]],
    styles,
    seed: { name: SEED_FIELD, href: link(SEED_FIELD) },
    pages: pagesView(sheet, { link, print }),
  });
}
