import type { Browser } from "puppeteer-core";
import { printHtml } from "../browser/print.ts";
import type { Character } from "../character/character.ts";
import type { Report } from "../diagnostics/report.ts";
import { templateText } from "../documents/html/templates.ts";
import type { Paper } from "../documents/paper.ts";
import { rosterHtml } from "../documents/roster/html.ts";
import { finishPdf, loadPdf } from "../pdf/finish.ts";
import { rollSecrets } from "../procedures/pregen/index.ts";
import type { Rules } from "./characters-campaign.ts";
import { fontCss } from "./fonts.ts";
import { ownGmSeed } from "./settings.ts";
import { readTemplates } from "./templates.ts";

export interface RosterOptions {
  readonly paper?: Paper;
  /** The user's own, unless given. */
  readonly gmSeed?: string;
}

/** The GM's page on a party. Nothing else is given the GM's seed. */
export async function printRoster(
  browser: Browser,
  { source, ruleset }: Rules,
  characters: readonly Character[],
  options: RosterOptions,
  report: Report,
): Promise<Uint8Array> {
  const { title, language } =
    source.kind === "campaign" ? source.campaign.presentation : { title: source.name, language: "en" };
  const hasSecrets = [...ruleset.values.values()].some(({ kind, secret }) => kind === "roll" && secret);
  const gmSeed = options.gmSeed ?? (hasSecrets ? ownGmSeed(report) : "");
  const party = characters.map((character) => ({ character, secrets: rollSecrets(ruleset, character, gmSeed) }));
  const html = rosterHtml(ruleset, party, {
    title,
    language,
    paper: options.paper ?? "letter",
    templates: readTemplates("roster"),
    styles: [fontCss(), templateText(readTemplates("booklet"), "theme.css")],
  });
  return finishPdf(await loadPdf(await printHtml(browser, html)), { title: `${title}: party roster`, language });
}
