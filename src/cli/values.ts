import { didYouMean, quoted } from "../diagnostics/words.ts";
import { valueName } from "../engine/formula/names.ts";
import { cachedRules } from "../load/cached-rules.ts";
import { inColumns } from "./columns.ts";
import type { Session } from "./session.ts";

export async function valuesCommand(
  source: string,
  word: string | undefined,
  { report, print, tell }: Session,
): Promise<void> {
  const ruleset = (await cachedRules(source, report))?.ruleset;
  if (!ruleset) return;
  const sought = valueName(word ?? "");
  const rows = [...ruleset.values.values()]
    .filter(({ name, label }) => name.includes(sought) || valueName(label).includes(sought))
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .map(({ name, label }) => [name, label]);
  for (const line of inColumns(rows)) print(line);
  if (rows.length === 0 && word !== undefined)
    tell(`No value has ${quoted(word)} in its name or label${didYouMean(sought, [...ruleset.values.keys()]) || "."}`);
}
