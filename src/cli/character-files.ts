import { auditCharacter, calledIn, type Finding, staleResults } from "../analysis/audit.ts";
import type { Character } from "../character/character.ts";
import { characterJson, jsonText, type SavedCharacter } from "../character/json.ts";
import { fieldsByName } from "../character/json-values.ts";
import type { Place } from "../diagnostics/place.ts";
import { Fault, type Report } from "../diagnostics/report.ts";
import { didYouMean, listed, quoted } from "../diagnostics/words.ts";
import type { Paper } from "../documents/paper.ts";
import { characterRules, findCampaign, markOf, type Search } from "../project/characters/campaign.ts";
import { type CharacterFile, readCharacterFile } from "../project/characters/read.ts";
import { checkSparesInput, isJsonPath, writeFiles } from "../project/characters/write.ts";
import type { Rules } from "../project/read/open.ts";
import type { Ruleset } from "../ruleset/ruleset.ts";
import type { Session } from "./session.ts";

export interface RewriteOptions {
  readonly campaign?: string;
  readonly out: string;
  readonly paper?: Paper;
}

/** A character from a file, under its rules. */
export interface Opened extends SavedCharacter {
  /** What messages call it. */
  readonly called: string;
  readonly places?: ReadonlyMap<string, Place>;
}

/** The rules for a file. Undefined when `--campaign` names some that are at fault, which the report then tells. */
export async function rulesFor(
  path: string,
  { characters }: CharacterFile,
  campaign: string | undefined,
  { report, tell }: Session,
): Promise<Search | undefined> {
  if (campaign !== undefined) {
    const rules = await characterRules(campaign, report);
    return rules && { rules };
  }
  const marks = characters.flatMap(({ campaign: mark }) => mark ?? []);
  const names = [...new Set(marks.map(({ name }) => quoted(name)))];
  if (names.length > 1)
    return { why: `it names several campaigns, ${listed(names)}`, hint: "Pass --campaign, or give each its own file." };
  const search = await findCampaign(path, marks[0]);
  if (search.rules && search.path) tell(`Using the rules in ${search.path}`);
  return search;
}

export function warnOf(
  findings: readonly Finding[],
  { called, places }: Pick<Opened, "called" | "places">,
  report: Report,
): void {
  for (const { code, name, message, hint } of findings)
    report.warn(code, places?.get(name ?? ""), `${called}: ${message}`, hint);
}

function warnOfStrangers(ruleset: Ruleset, { called, places, character }: Opened, report: Report): void {
  const known = new Set([...fieldsByName(ruleset).keys(), ...ruleset.values.keys()]);
  for (const name of character.entries.keys()) {
    const place = places?.get(name);
    if (ruleset.values.get(name)?.secret) {
      const message = `${called}: ${name} is for the GM only, so it is left out`;
      report.warn("secret", place, message, "Secrets are on the roster alone.");
    } else if (!known.has(name)) {
      const message = `${called}: these rules have no ${quoted(name)}${place ? didYouMean(name, known) : ""}`;
      report.warn("unknown-entry", place, message, "What it holds is kept, but nothing is worked out from it.");
    }
  }
}

export function openUnder({ ruleset }: Rules, { characters }: CharacterFile, report: Report): Opened[] {
  const saved = characters.map(({ under, places }) => ({ ...under(ruleset), places }));
  const names = saved.map(({ character }, at) => calledIn(character, at, saved.length));
  return saved.map((each, at) => {
    const name = names[at] as string;
    const isShared = names.indexOf(name) !== names.lastIndexOf(name);
    const opened = { ...each, called: isShared ? `${name} (character ${at + 1})` : name };
    warnOfStrangers(ruleset, opened, report);
    const entries = new Map([...each.character.entries].filter(([key]) => !ruleset.values.get(key)?.secret));
    return { ...opened, character: { ...each.character, entries } };
  });
}

/** The characters of a file under their rules, with what the audit finds as warnings. Undefined if the rules are not known. */
export function audited(path: string, file: CharacterFile, search: Search, report: Report): Opened[] | undefined {
  if (!search.rules) {
    report.warn("no-campaign", undefined, `${path} is not audited: ${search.why}`, search.hint);
    return undefined;
  }
  const { ruleset } = search.rules;
  const opened = openUnder(search.rules, file, report);
  for (const each of opened)
    warnOf([...auditCharacter(ruleset, each.character), ...staleResults(ruleset, each)], each, report);
  return opened;
}

/** The start of `sheet` and `level-up`, which cannot go on without the rules. */
export async function openToRewrite(
  path: string,
  { campaign, out }: RewriteOptions,
  session: Session,
): Promise<{ rules: Rules; opened: Opened[]; isList: boolean } | undefined> {
  checkSparesInput(path, out);
  const file = await readCharacterFile(path, session.report);
  const search = file && (await rulesFor(path, file, campaign, session));
  if (!file || !search) return undefined;
  if (!search.rules)
    throw new Fault("no-campaign", `the rules for ${path} are not known: ${search.why}`, { hint: search.hint });
  return { rules: search.rules, opened: openUnder(search.rules, file, session.report), isList: file.isList };
}

export function charactersAsJson(rules: Rules, characters: readonly Character[], isList = true): string {
  const mark = markOf(rules);
  const records = characters.map((character) => characterJson(rules.ruleset, character, mark));
  return jsonText(isList || !records[0] ? records : records[0]);
}

/** What a file of this name holds. The PDF libraries are loaded only for a PDF. */
export async function contentFor(
  path: string,
  rules: Rules,
  characters: readonly Character[],
  options: { readonly paper?: Paper; readonly flat?: boolean; readonly isList?: boolean },
  report: Report,
): Promise<Uint8Array | string> {
  if (isJsonPath(path)) return `${charactersAsJson(rules, characters, options.isList)}\n`;
  return (await import("../project/make/party.ts")).printSheets(rules, characters, options, report);
}

export async function rewrite(
  { rules, isList }: { rules: Rules; isList: boolean },
  characters: readonly Character[],
  { out, paper }: RewriteOptions,
  report: Report,
): Promise<void> {
  await writeFiles(new Map([[out, await contentFor(out, rules, characters, { paper, isList }, report)]]));
}
