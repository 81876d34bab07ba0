import { nameKey } from "../engine/formula/names.ts";
import type { GameFiles } from "../rule-files/campaign.ts";
import type { RuleFile } from "../rule-files/rule-file.ts";
import type { ShippedLibrary } from "./library.ts";

function called<T extends { name: string }>(
  text: string,
  ids: readonly string[],
  get: (id: string) => T | undefined,
): T | undefined {
  return get(text) ?? ids.map(get).find((each) => each && nameKey(each.name) === nameKey(text));
}

/** The shipped rule with this id or printed title. */
export function ruleCalled(text: string, library: ShippedLibrary): RuleFile | undefined {
  return called(text, library.ruleIds(), (id) => library.rule(id));
}

/** The base game with this id or printed name. */
export function gameCalled(text: string, library: ShippedLibrary): GameFiles | undefined {
  return called(text, library.gameIds(), (id) => library.game(id));
}
