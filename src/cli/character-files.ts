import type { Character } from "../character/character.ts";
import { Fault, type Report } from "../diagnostics/report.ts";
import { counted, listed, quoted } from "../diagnostics/words.ts";
import type { Paper } from "../documents/paper.ts";
import { characterRules, findCampaigns, type Search } from "../project/characters/campaign.ts";
import { contentFor } from "../project/characters/content.ts";
import { type Opened, openUnder } from "../project/characters/open.ts";
import { playersRules } from "../project/characters/players-rules.ts";
import { type CharacterFile, readCharacterFile } from "../project/characters/read.ts";
import { checkSparesInput, writeFiles } from "../project/characters/write.ts";
import { rememberCampaign } from "../project/disk/remembered.ts";
import type { Rules } from "../project/read/open.ts";
import { CLASS } from "../ruleset/ruleset.ts";
import { readChoices } from "./character-choices.ts";
import { oneLine } from "./character-text.ts";
import type { Session } from "./session.ts";

export interface RewriteOptions {
  readonly campaign?: string;
  readonly out: string;
  readonly paper?: Paper;
  readonly class?: string;
  readonly set?: readonly string[];
}

/** The rules for each character of a file. Undefined when `--campaign` names some at fault, which the report tells. */
export async function rulesFor(
  path: string,
  { characters }: CharacterFile,
  campaign: string | undefined,
  { report, tell }: Session,
): Promise<Search[] | undefined> {
  if (campaign !== undefined) {
    const rules = await characterRules(campaign, report);
    return rules && Array(characters.length).fill({ rules });
  }
  const searches = await findCampaigns(
    path,
    characters.map((each) => each.campaign),
  );
  for (const search of new Set(searches)) if (search.rules && search.path) tell(`Using the rules in ${search.path}`);
  return searches;
}

/** A file is written under one set of rules. */
function soleRules(path: string, searches: readonly Search[]): Rules {
  const found = [...new Set(searches)].map((search) => {
    if (search.rules) return search;
    throw new Fault("no-campaign", `the rules for ${path} are not known: ${search.why}`, { hint: search.hint });
  });
  if (found[0] && found.length === 1) return found[0].rules;
  const names = listed(found.map((search) => quoted(search.path ?? search.rules.source.name)));
  throw new Fault("no-campaign", `${path} joins characters of several campaigns, ${names}`, {
    hint: "Give each campaign its own file, or pass --campaign to put them all under one.",
  });
}

interface Rewriting {
  readonly rules: Rules;
  /** What `--set` gives. */
  readonly set: Map<string, string>;
  readonly opened: Opened[];
  readonly file: CharacterFile;
}

/** The start of `sheet` and `level-up`, which cannot go on without the rules. */
export async function openToRewrite(
  path: string,
  { campaign, out, set: settings, class: taken }: RewriteOptions,
  session: Session,
): Promise<Rewriting | undefined> {
  checkSparesInput(path, out);
  const file = await readCharacterFile(path, session.report);
  const searches = file && (await rulesFor(path, file, campaign, session));
  if (!file || !searches) return undefined;
  const rules = soleRules(path, searches);
  if (campaign !== undefined) rememberCampaign(rules.source.name, campaign);
  const set = readChoices(rules.ruleset, settings, session.report);
  if (!set) return undefined;
  const opened = openUnder(searches, file, session.report, [...set, [CLASS, taken ?? ""]]).filter(
    (each) => each !== undefined,
  );
  for (const [at, { comments = 0 }] of file.characters.entries())
    if (comments > 0)
      session.tell(
        `${oneLine(opened[at]?.called ?? "")}: the notes now hold the ${counted(comments, "comment")} from the pages.`,
      );
  return { rules: opened[0]?.rules ?? playersRules(rules), set, opened, file };
}

export async function rewrite(
  { rules, file }: Rewriting,
  characters: readonly Character[],
  { out, paper }: RewriteOptions,
  report: Report,
): Promise<void> {
  const options = { paper: paper ?? (await file.paper?.()), isList: file.isList };
  await writeFiles(new Map([[out, await contentFor(out, rules, characters, options, report)]]), report);
}
