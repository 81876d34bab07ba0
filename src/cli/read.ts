import { counted, oneLine } from "../diagnostics/words.ts";
import { jsonText } from "../engine/character/json.ts";
import { textOfJson } from "../engine/character/json-values.ts";
import { type Audited, audited } from "../operations/characters/open.ts";
import { readCharacterFile } from "../operations/characters/read.ts";
import { rulesFor } from "../operations/characters/rewrite.ts";
import { characterLines, headline, uncheckedLines } from "./character-text.ts";
import type { Session } from "./session.ts";

function linesOf({ opened, json }: Audited, at: number): string[] {
  if (opened)
    return [headline(opened.called, opened.character), ...characterLines(opened.rules.ruleset, opened.character)];
  const record = json();
  return [oneLine(textOfJson(record.values.name ?? null)) || `Character ${at + 1}`, ...uncheckedLines(record)];
}

export async function readCommand(
  path: string,
  options: { campaign?: string; json?: boolean },
  session: Session,
): Promise<void> {
  const { report, print, tell } = session;
  const file = await readCharacterFile(path, report);
  const searches = file && (await rulesFor(path, file, options.campaign, session));
  if (!file || !searches) return;
  const all = audited(path, file, searches, report);
  if (options.json) return print(jsonText(all.map(({ json }) => json())));
  print(all.map((each, at) => linesOf(each, at).join("\n")).join("\n\n"));
  if (report.diagnostics.length === 0) tell(`Audited ${counted(all.length, "character")}: all is well.`);
}
