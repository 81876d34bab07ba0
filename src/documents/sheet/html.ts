import { fieldText } from "../../character/entries.ts";
import { Scope } from "../../character/scope.ts";
import { depthRemark, withDepth } from "../../dice/cut-off.ts";
import { evaluate } from "../../formula/evaluate.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";
import { SEED_FIELD, type Sheet } from "../../ruleset/sheet/model.ts";
import { withApostrophes } from "../html/quotes.ts";
import { renderTemplate } from "../html/templates.ts";
import type { PageDesign } from "../page-design.ts";
import { wholePage } from "../paper.ts";
import { pagesView, type Setter } from "./view.ts";

interface SheetDesign extends PageDesign {
  /** The address of the link that marks a field's box. */
  readonly link: Setter["link"];
}

/** The blank sheet as one self-contained page, in which each field is a link. */
export function sheetHtml(ruleset: Ruleset, sheet: Sheet, design: SheetDesign): string {
  const { title, language, paper, templates, styles, link } = design;
  const nobody = Scope.exactly(ruleset, new Map());
  const print: Setter["print"] = (formula) => {
    const { value, depth } = withDepth(() => evaluate(formula, nobody));
    return withApostrophes(fieldText({ kind: "text", format: "plain" }, value) + depthRemark(depth));
  };
  return renderTemplate(templates, "sheet.hbs", {
    title: withApostrophes(title),
    language,
    size: wholePage(paper),
    styles,
    seed: { name: SEED_FIELD, href: link(SEED_FIELD) },
    pages: pagesView(sheet, { link, print }),
  });
}
