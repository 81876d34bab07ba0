import type { Character } from "../character/character.ts";
import { Fault, type Report } from "../diagnostics/report.ts";
import { listed, quoted } from "../diagnostics/words.ts";
import type { Paper } from "../documents/paper.ts";
import { characterRules, findCampaign, type Search } from "../project/characters/campaign.ts";
import { contentFor } from "../project/characters/content.ts";
import { type Opened, openUnder } from "../project/characters/open.ts";
import { type CharacterFile, readCharacterFile } from "../project/characters/read.ts";
import { checkSparesInput, writeFiles } from "../project/characters/write.ts";
import type { Rules } from "../project/read/open.ts";
import type { Session } from "./session.ts";

export interface RewriteOptions {
  readonly campaign?: string;
  readonly out: string;
  readonly paper?: Paper;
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

interface Rewriting {
  readonly rules: Rules;
  readonly opened: Opened[];
  readonly file: CharacterFile;
}

/** The start of `sheet` and `level-up`, which cannot go on without the rules. */
export async function openToRewrite(
  path: string,
  { campaign, out }: RewriteOptions,
  session: Session,
): Promise<Rewriting | undefined> {
  checkSparesInput(path, out);
  const file = await readCharacterFile(path, session.report);
  const search = file && (await rulesFor(path, file, campaign, session));
  if (!file || !search) return undefined;
  if (!search.rules)
    throw new Fault("no-campaign", `the rules for ${path} are not known: ${search.why}`, { hint: search.hint });
  return { rules: search.rules, opened: openUnder(search.rules, file, session.report), file };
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
