import type { Browser } from "puppeteer-core";
import { printHtml } from "../../browser/print.ts";
import type { Character } from "../../character/character.ts";
import type { Report } from "../../diagnostics/report.ts";
import type { Look } from "../../documents/look.ts";
import type { Design } from "../../documents/page-design.ts";
import type { Paper } from "../../documents/paper.ts";
import { rosterHtml } from "../../documents/roster/html.ts";
import { finishPdf, loadPdf } from "../../pdf/finish.ts";
import { isSecretRoll, rollSecrets } from "../../procedures/pregen/secrets.ts";
import { lookOf, paperOf, titleOf } from "../design/look.ts";
import { designFor } from "../design/templates.ts";
import { ownGmSeed } from "../disk/settings.ts";
import type { Rules } from "../read/open.ts";

export interface RosterOptions {
  readonly paper?: Paper;
  readonly look?: Look;
  /** The user's own, unless given. */
  readonly gmSeed?: string;
}

/** The GM's page on a party. Nothing else is given the GM's seed. */
export async function printRoster(
  browser: Browser,
  { source, ruleset: given }: Rules,
  characters: readonly Character[],
  options: RosterOptions,
  report: Report,
): Promise<Uint8Array> {
  const ruleset = given.whole ?? given;
  const { title, language } = titleOf(source);
  const hasSecrets = [...ruleset.values.values()].some(isSecretRoll);
  const gmSeed = options.gmSeed ?? (hasSecrets ? ownGmSeed(report) : "");
  const party = characters.map((character) => ({ character, secrets: rollSecrets(ruleset, character, gmSeed) }));
  const { paper = paperOf(source, report) ?? "letter", look = lookOf(source, report) } = options;
  const htmlIn = (design: Design): string => rosterHtml(ruleset, party, { title, language, paper, ...design });
  const html = htmlIn(designFor("roster", look, ["masthead.css", "roster.css"], htmlIn));
  return finishPdf(await loadPdf(await printHtml(browser, html)), { title: `${title}: party roster`, language });
}
