import { playersRuleset } from "../../analysis/players/ruleset.ts";
import { linesOf } from "../../character/entries.ts";
import { Fault, type Report } from "../../diagnostics/report.ts";
import { quoted } from "../../diagnostics/words.ts";
import type { Look } from "../../documents/look.ts";
import type { Paper } from "../../documents/paper.ts";
import { compileSheet } from "../../documents/sheet/script/compile.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";
import type { Sheet, SheetField } from "../../ruleset/sheet/model.ts";
import { markOf } from "../characters/campaign.ts";
import { ENTRY_FACE, fontBytes } from "../design/fonts.ts";
import { lookOf, paperOf, titleOf } from "../design/look.ts";
import { readTemplates } from "../design/templates.ts";
import type { SheetKit } from "../forms/kit.ts";
import type { Rules } from "../read/open.ts";
import { NO_SHEET } from "./document-names.ts";
import { type BlankOptions, blankSheet } from "./sheet-blank.ts";

export interface KitOptions extends Pick<BlankOptions, "browser"> {
  /** The campaign's unless given, or else Letter. */
  readonly paper?: Paper;
  /** The campaign's unless given. */
  readonly look?: Look;
}

function sheetOf({ sheet }: Ruleset): Sheet {
  if (sheet) return sheet;
  throw new Fault("no-such-document", `there can be no sheet: ${NO_SHEET}`, { hint: "Name a base game under game." });
}

function warnOfUncalculated(fields: readonly SheetField[], report: Report): void {
  // One warning serves all the rows of a column.
  for (const [box, field] of new Map(fields.map((each) => [each.box, each]))) {
    report.warn(
      "sheet-cannot-calculate",
      linesOf(field)[0]?.formula.place,
      `the box ${quoted(box)} needs odds or a procedure, which a PDF viewer cannot work out`,
      'It is filled in when a character is made, and goes blank if an entry behind it changes. "rulefold sheet" fills it again.',
    );
  }
}

/** All that `fillSheets` needs. */
export async function sheetKit(project: Rules, options: KitOptions, report: Report): Promise<SheetKit> {
  const [{ source }, ruleset] = [project, playersRuleset(project.ruleset)];
  const { browser, paper = paperOf(source, report) ?? "letter", look = lookOf(source, report) } = options;
  const sheet = sheetOf(ruleset);
  const { title, language } = titleOf(source);
  const { beyondScript, ...script } = compileSheet(ruleset, readTemplates("script"));
  warnOfUncalculated(beyondScript, report);
  const printed = await blankSheet(ruleset, sheet, { title, language, paper, look, browser });
  return { ruleset, printed, font: fontBytes(ENTRY_FACE), script, title, language, campaign: markOf(project) };
}
