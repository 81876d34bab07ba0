import { auditCharacter, calledIn, type Finding, staleResults } from "../../analysis/audit.ts";
import type { SavedCharacter } from "../../character/json.ts";
import { fieldsByName } from "../../character/json-values.ts";
import type { Place } from "../../diagnostics/place.ts";
import type { Report } from "../../diagnostics/report.ts";
import { didYouMean, quoted } from "../../diagnostics/words.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";
import type { Rules } from "../read/open.ts";
import type { Search } from "./campaign.ts";
import type { CharacterFile } from "./read.ts";

/** A character from a file, under its rules. */
export interface Opened extends SavedCharacter {
  /** What messages call it. */
  readonly called: string;
  readonly places?: ReadonlyMap<string, Place>;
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
