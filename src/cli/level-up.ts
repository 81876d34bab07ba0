import { auditCharacter } from "../analysis/audit.ts";
import { changesBetween } from "../analysis/changes.ts";
import { Fault } from "../diagnostics/report.ts";
import { type Advancement, type LevelRequest, levelUp } from "../procedures/pregen/index.ts";
import type { Ruleset } from "../ruleset/ruleset.ts";
import { freshSeed, readChoices } from "./character-choices.ts";
import { type Opened, openToRewrite, type RewriteOptions, rewrite, warnOf } from "./character-files.ts";
import { changeLines, headline, oneLine, rollLine } from "./character-text.ts";
import type { Session } from "./session.ts";

interface LevelUpOptions extends RewriteOptions {
  readonly seed?: string;
  readonly class?: string;
  readonly set?: readonly string[];
}

function advance(ruleset: Ruleset, { character }: Opened, request: LevelRequest): Advancement | Fault {
  try {
    return levelUp(ruleset, character, request);
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

function linesOf(ruleset: Ruleset, before: Opened, { character, rolls, changes }: Advancement): string[] {
  const results = changeLines(changesBetween(ruleset, before.character, character)).map((line) => `  ${line}`);
  return [
    headline(before.called, character),
    ...[...rolls.map(rollLine), ...changes.map(oneLine)].map((line) => `  ${line}`),
    ...(results.length > 0 ? ["  Worked out afresh", ...results] : []),
  ];
}

export async function levelUpCommand(path: string, options: LevelUpOptions, session: Session): Promise<void> {
  const { report, print, tell } = session;
  const file = await openToRewrite(path, options, session);
  const set = file && readChoices(file.rules.ruleset, options.set, report);
  if (!file || !set) return;
  const { ruleset } = file.rules;
  const seed = options.seed ?? freshSeed();
  const results = file.opened.map((before, at) => {
    const own = file.opened.length > 1 ? `${seed}-${at + 1}` : seed;
    return { before, after: advance(ruleset, before, { seed: own, class: options.class, set }) };
  });

  // One who has reached a level limit does not hold back the rest of the party.
  const someAdvance = results.some(({ after }) => !(after instanceof Fault));
  for (const { before, after } of results) {
    if (!(after instanceof Fault)) continue;
    const message = `${before.called} ${someAdvance ? "is left unchanged" : "cannot advance"}: ${after.message}`;
    report.add({ ...after.diagnostic, message, severity: someAdvance ? "warning" : "error" });
  }
  if (!someAdvance) return;
  await rewrite(
    file,
    results.map(({ before, after }) => (after instanceof Fault ? before : after).character),
    options,
    report,
  );
  for (const { before, after } of results) {
    if (after instanceof Fault) continue;
    print(linesOf(ruleset, before, after).join("\n"));
    warnOf(auditCharacter(ruleset, after.character), { called: before.called }, report);
  }
  if (options.seed === undefined) tell(`The seed is ${seed}. Add --seed ${seed} to make the same rolls again.`);
  tell(`Wrote ${options.out}`);
}
