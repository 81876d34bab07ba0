import type { Character } from "../character/character.ts";
import { seededRoller } from "../dice/roller.ts";
import type { Value } from "../formula/value.ts";
import { NAME, type NamedValue, type Ruleset } from "../ruleset/ruleset.ts";
import { Draft } from "./draft.ts";

export function isSecretRoll({ kind, secret, rule }: NamedValue): boolean {
  return kind === "roll" && (secret || rule?.isSecret === true);
}

/**
 * The rolls that only the GM may see. They come from the GM's seed and the character's own, or its name if it has none,
 * so they stay the same as it gains levels and nothing that a player holds can give them away.
 */
export function rollSecrets(ruleset: Ruleset, character: Character, gmSeed: string): Map<string, Value> {
  const secrets = [...ruleset.values.values()].filter(isSecretRoll);
  const open = [...character.entries].filter(([name]) => !ruleset.values.get(name)?.secret);
  const draft = new Draft(ruleset, "", { entries: new Map(open), rolls: [] });
  // One run for them all, so that a secret which is worked out from another agrees with it.
  const scope = draft.scope.rolling(seededRoller(JSON.stringify([gmSeed, character.seed ?? draft.text(NAME)])));
  return new Map(secrets.map(({ name }) => [name, scope.read(name)]));
}
