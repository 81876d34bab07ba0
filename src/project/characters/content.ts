import type { Character } from "../../character/character.ts";
import { characterJson, jsonText } from "../../character/json.ts";
import type { Report } from "../../diagnostics/report.ts";
import type { Paper } from "../../documents/paper.ts";
import type { Rules } from "../read/open.ts";
import { markOf } from "./campaign.ts";
import { isJsonPath } from "./write.ts";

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
  return (await import("../make/party.ts")).printSheets(rules, characters, options, report);
}
