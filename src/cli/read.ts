import { jsonText } from "../character/json.ts";
import { textOfJson } from "../character/json-values.ts";
import { counted } from "../diagnostics/words.ts";
import { charactersAsJson } from "../project/characters/content.ts";
import { audited } from "../project/characters/open.ts";
import { type CharacterFile, readCharacterFile } from "../project/characters/read.ts";
import { rulesFor } from "./character-files.ts";
import { characterLines, headline, oneLine, uncheckedLines } from "./character-text.ts";
import type { Session } from "./session.ts";

function printUnchecked({ characters }: CharacterFile, asJson: boolean | undefined, { print }: Session): void {
  const records = characters.map(({ asWritten }) => asWritten());
  const texts = records.map((record, at) =>
    [oneLine(textOfJson(record.values.name ?? null)) || `Character ${at + 1}`, ...uncheckedLines(record)].join("\n"),
  );
  print(asJson ? jsonText(records) : texts.join("\n\n"));
}

export async function readCommand(
  path: string,
  options: { campaign?: string; json?: boolean },
  session: Session,
): Promise<void> {
  const { report, print, tell } = session;
  const file = await readCharacterFile(path, report);
  const search = file && (await rulesFor(path, file, options.campaign, session));
  if (!file || !search) return;
  const { rules } = search;
  const opened = audited(path, file, search, report);
  if (!rules || !opened) return printUnchecked(file, options.json, session);
  if (options.json)
    return print(
      charactersAsJson(
        rules,
        opened.map(({ character }) => character),
      ),
    );
  const texts = opened.map(({ called, character }) => [
    headline(called, character),
    ...characterLines(rules.ruleset, character),
  ]);
  print(texts.map((lines) => lines.join("\n")).join("\n\n"));
  if (report.diagnostics.length === 0) tell(`Audited ${counted(opened.length, "character")}: all is well.`);
}
