import type { Browser } from "puppeteer-core";
import { withBrowser } from "../../browser/launch.ts";
import { withProof } from "../../browser/print.ts";
import { fieldOrder, spillPanels } from "../../browser/print-sheet.ts";
import { linesOf } from "../../character/entries.ts";
import { Fault, type Report } from "../../diagnostics/report.ts";
import { quoted } from "../../diagnostics/words.ts";
import type { Look } from "../../documents/look.ts";
import type { Paper } from "../../documents/paper.ts";
import { sheetHtml } from "../../documents/sheet/html.ts";
import { compileSheet } from "../../documents/sheet/script/compile.ts";
import { fieldLink } from "../../pdf/form/field.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";
import type { Sheet, SheetField } from "../../ruleset/sheet/model.ts";
import { ENTRY_FACE, fontBytes, fontsOf } from "../design/fonts.ts";
import { lookOf, paperOf } from "../design/look.ts";
import { type Design, designOf, readTemplates } from "../design/templates.ts";
import { browserIdentity } from "../disk/browser-identity.ts";
import { cached } from "../disk/cache.ts";
import { fingerprintOf } from "../forms/fingerprint.ts";
import type { CampaignMark, PrintedSheet, SheetKit } from "../forms/kit.ts";
import type { Project } from "../read/open.ts";

export interface KitOptions {
  /** The campaign's unless given, or else Letter. */
  readonly paper?: Paper;
  /** The campaign's unless given. */
  readonly look?: Look;
  /** An open browser, or a way to get one, which the caller closes. Otherwise one is started if it is needed. */
  readonly browser?: Browser | (() => Promise<Browser>);
}

interface SheetOptions {
  readonly title: string;
  readonly language: string;
  readonly paper?: Paper;
}

type Rules = Pick<Project, "source" | "ruleset">;

export const NO_SHEET = "it has no base game that lays one out";

function sheetOf({ sheet }: Ruleset): Sheet {
  if (sheet) return sheet;
  throw new Fault("no-such-document", `there can be no sheet: ${NO_SHEET}`, { hint: "Name a base game under game." });
}

function blankHtml(ruleset: Ruleset, options: SheetOptions, look: Look): string {
  const htmlIn = (design: Design): string =>
    sheetHtml(ruleset, sheetOf(ruleset), { ...options, ...design, paper: options.paper ?? "letter", link: fieldLink });
  const fonts = fontsOf(look, htmlIn({ templates: readTemplates("sheet", look), styles: [] }));
  return htmlIn(designOf("sheet", look, undefined, fonts));
}

function printBlank(browser: Browser, html: string, sheet: Sheet): Promise<PrintedSheet> {
  return withProof(browser, html, async (proof) => {
    const [tooBig] = await proof.run(spillPanels, undefined);
    if (tooBig !== undefined) {
      throw new Fault("panel-too-big", `the panel ${quoted(tooBig)} is too big for a page of the sheet`, {
        place: sheet.panels.find(({ id }) => id === tooBig)?.place,
        hint: "Give it fewer boxes, rows or lines, or divide it into two panels.",
      });
    }
    return { order: await proof.run(fieldOrder, undefined), pdf: await proof.print({ tagged: false }) };
  });
}

/** The HTML holds the fonts, styles and paper. */
async function cachedBlank(html: string, sheet: Sheet, browser: KitOptions["browser"]): Promise<PrintedSheet> {
  const key = [html, browserIdentity()];
  const entry = await cached("sheets", key, async () => {
    const print = (open: Browser): Promise<PrintedSheet> => printBlank(open, html, sheet);
    const open = typeof browser === "function" ? await browser() : browser;
    const { order, pdf } = await (open ? print(open) : withBrowser(print));
    return Buffer.concat([Buffer.from(`${JSON.stringify(order)}\n`), pdf]);
  });
  const end = entry.indexOf("\n".charCodeAt(0));
  return { order: JSON.parse(new TextDecoder().decode(entry.subarray(0, end))), pdf: entry.subarray(end + 1) };
}

function warnOfUncalculated(fields: readonly SheetField[], report: Report): void {
  // One warning serves all the rows of a column.
  for (const [box, field] of new Map(fields.map((each) => [each.box, each]))) {
    report.warn(
      "sheet-cannot-calculate",
      linesOf(field)[0]?.formula.place,
      `the box ${quoted(box)} needs odds or a procedure, which a PDF viewer cannot work out`,
      'It is filled in when a character is made, and "rulefold sheet" brings it up to date. Players can type in it too.',
    );
  }
}

/** What the project's sheets are stamped with. It needs no browser. */
export function campaignMark({ source, ruleset }: Rules): CampaignMark {
  return { name: source.name, fingerprint: fingerprintOf(ruleset) };
}

/** All that `fillSheets` needs. Chromium runs only if the blank is not in the user's cache. */
export async function sheetKit(project: Rules, options: KitOptions, report: Report): Promise<SheetKit> {
  const { source, ruleset } = project;
  const { browser, paper = paperOf(source, report), look = lookOf(source, report) } = options;
  const sheet = sheetOf(ruleset);
  const { title, language } =
    source.kind === "campaign" ? source.campaign.presentation : { title: source.name, language: "en" };
  const { beyondScript, ...script } = compileSheet(ruleset, readTemplates("script"));
  warnOfUncalculated(beyondScript, report);
  const printed = await cachedBlank(blankHtml(ruleset, { title, language, paper }, look), sheet, browser);
  return { ruleset, printed, font: fontBytes(ENTRY_FACE), script, title, language, campaign: campaignMark(project) };
}
