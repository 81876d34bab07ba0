import { auditCharacter, calledIn } from "../analysis/audit.ts";
import type { Character } from "../character/character.ts";
import { Fault } from "../diagnostics/report.ts";
import { counted } from "../diagnostics/words.ts";
import type { Paper } from "../documents/paper.ts";
import { nameKey } from "../formula/names.ts";
import { makeCharacter, makeParty } from "../procedures/pregen/index.ts";
import { characterRules } from "../project/characters/campaign.ts";
import { checkNamesFile, isSameFile, unusedName, writeFiles } from "../project/characters/write.ts";
import { rememberCampaign } from "../project/disk/settings.ts";
import type { Rules } from "../project/read/open.ts";
import { CLASS, LEVEL, type Ruleset } from "../ruleset/ruleset.ts";
import { freshSeed, readChoices } from "./character-choices.ts";
import { charactersAsJson, contentFor, warnOf } from "./character-files.ts";
import { headline } from "./character-text.ts";
import { withProgress } from "./progress.ts";
import type { Session } from "./session.ts";

const MOST_TOLD = 12;

interface PregenOptions {
  readonly count?: number;
  readonly class?: string | readonly string[];
  readonly level?: number;
  readonly seed?: string;
  readonly name?: string;
  readonly set?: readonly string[];
  readonly flat?: boolean;
  readonly json?: boolean;
  readonly out?: string;
  readonly roster?: string;
  readonly gmSeed?: string;
  readonly paper?: Paper;
}

function checkPaths({ out, roster }: PregenOptions): void {
  if (out !== undefined) checkNamesFile("--out", out);
  if (roster !== undefined) checkNamesFile("--roster", roster);
  if (out === undefined || roster === undefined || !isSameFile(out, roster)) return;
  throw new Fault("cannot-write", "--out and --roster name the same file", {
    hint: "The roster is for the GM alone, so give it a name of its own.",
  });
}

/** Commas part the classes, unless the whole is a class's name, as "Elf, wood" may be. */
function classesIn({ choices }: Ruleset, typed: PregenOptions["class"] = []): string[] {
  return [typed].flat().flatMap((text) => {
    const names = text
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
    return names.length === 0 || choices.get(CLASS)?.byKey.has(nameKey(text)) ? [text] : names;
  });
}

function countOf(ruleset: Ruleset, options: Pick<PregenOptions, "count" | "class">): number {
  return options.count ?? Math.max(1, classesIn(ruleset, options.class).length);
}

export function makePregens(
  { ruleset }: Rules,
  options: Omit<PregenOptions, "set">,
  seed: string,
  choices: Map<string, string>,
): Character[] {
  const [count, classes] = [countOf(ruleset, options), classesIn(ruleset, options.class)];
  const set = new Map([...choices].filter(([name]) => ![CLASS, LEVEL, "name"].includes(name)));
  const request = {
    seed,
    set,
    class: classes[0] ?? (choices.get(CLASS) || undefined),
    level: options.level ?? (Number(choices.get(LEVEL)) || undefined),
    name: options.name ?? (choices.get("name") || undefined),
  };
  if (classes.length > 1) return makeParty(ruleset, { ...request, count, class: undefined, including: classes });
  return count === 1 ? [makeCharacter(ruleset, request)] : makeParty(ruleset, { ...request, count });
}

export async function pregenCommand(source: string, options: PregenOptions, session: Session): Promise<void> {
  const { report, print, tell } = session;
  checkPaths(options);
  const rules = await characterRules(source, report);
  const choices = rules && readChoices(rules.ruleset, options.set, report);
  if (!rules || !choices) return;
  const seed = options.seed ?? freshSeed();
  const count = countOf(rules.ruleset, options);
  const during = <T>(doing: string, work: () => T | Promise<T>): Promise<T> =>
    withProgress((show) => {
      if (count > MOST_TOLD) show(`${doing} ${counted(count, "character")}…`);
      return work();
    });
  const party = await during("Rolling", () => makePregens(rules, options, seed, choices));
  const names = party.map((character, at) => calledIn(character, at, party.length));
  // Only what was set can be amiss.
  for (const [at, character] of choices.size > 0 ? party.entries() : [])
    warnOf(auditCharacter(rules.ruleset, character), { called: names[at] as string }, report);

  const stem = party.length === 1 ? (names[0] as string) : `${rules.source.name} party ${seed}`;
  const out = options.out ?? (options.json ? undefined : unusedName(stem, ".pdf"));
  checkPaths({ ...options, out });
  const files = new Map<string, Uint8Array | string>();
  if (out !== undefined)
    files.set(out, await during("Writing out", () => contentFor(out, rules, party, options, report)));
  if (options.roster !== undefined) {
    const [{ withBrowser }, { printRoster }] = await Promise.all([
      import("../browser/launch.ts"),
      import("../project/make/roster.ts"),
    ]);
    const roster = (): Promise<Uint8Array> =>
      withBrowser((browser) => printRoster(browser, rules, party, options, report));
    files.set(options.roster, await during("Making the roster of", roster));
  }
  if (report.failed) return;
  await writeFiles(files);
  rememberCampaign(rules.source.name, source);

  if (options.json) print(charactersAsJson(rules, party));
  else if (party.length > MOST_TOLD) tell(`Made ${counted(party.length, "character")}.`);
  else for (const [at, character] of party.entries()) tell(headline(names[at] as string, character));
  if (options.seed === undefined) tell(`The seed is ${seed}. Add --seed ${seed} to make the same again.`);
  for (const path of files.keys()) tell(`Wrote ${path}`);
}
