import type { Browser } from "puppeteer-core";
import type { Character } from "../../character/character.ts";
import type { Report } from "../../diagnostics/report.ts";
import { makeParty } from "../../procedures/pregen/index.ts";
import { playersRules } from "../characters/players-rules.ts";
import { type FillOptions, fillSheets } from "../forms/fill.ts";
import type { Rules } from "../read/open.ts";
import { printRoster, type RosterOptions } from "./roster.ts";
import { type KitOptions, sheetKit } from "./sheet.ts";

const PARTY_SIZE = 6;

/** One PDF with a sheet for each character, or the blank sheet if there are none. */
export async function printSheets(
  rules: Rules,
  characters: readonly Character[],
  options: KitOptions & FillOptions,
  report: Report,
): Promise<Uint8Array> {
  const { pdf, problems } = await fillSheets(await sheetKit(rules, options, report), characters, options);
  for (const problem of problems) report.add(problem);
  return pdf;
}

/** A build's ready party and its roster. The campaign's name is the seed, so the party lasts from build to build. */
export async function printParty(
  browser: Browser,
  rules: Rules,
  options: RosterOptions,
  report: Report,
): Promise<Record<string, Uint8Array>> {
  const party = makeParty(playersRules(rules).ruleset, { seed: rules.source.name, count: PARTY_SIZE });
  return {
    "pregens.pdf": await printSheets(rules, party, { ...options, browser }, report),
    "roster.pdf": await printRoster(browser, rules, party, options, report),
  };
}
