import type { Character } from "../../character/character.ts";
import { scopeOfEntries } from "../../character/entries.ts";
import { readerOf } from "../../character/reader.ts";
import { Scope } from "../../character/scope.ts";
import { die } from "../../dice/dice.ts";
import { seededRoller } from "../../dice/roller.ts";
import type { Value } from "../../formula/value.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";
import { abilityMethod, rollAbilities } from "../abilities.ts";
import { type AbilityRolls, scoresOf } from "../placement.ts";
import type { Advancement, CharacterRequest, LevelRequest, PartyRequest } from "./request.ts";

export type { Advancement, CharacterRequest, LevelRequest, PartyRequest } from "./request.ts";

export function abilityRollsFor(ruleset: Ruleset, { seed }: CharacterRequest): AbilityRolls {
  return rollAbilities(abilityMethod(readerOf(Scope.assuming(ruleset))), seededRoller(seed));
}

export function makeCharacter(ruleset: Ruleset, request: CharacterRequest): Character {
  const { seed } = request;
  const roller = seededRoller(`${seed} class`);
  const classes = ruleset.choices.get("class")?.options ?? [];
  const rolled = abilityRollsFor(ruleset, request);
  const scores = request.placement ? scoresOf(rolled, request.placement) : rolled.rolls;
  const entries = new Map([
    ["name", request.name ?? seed],
    ["class", request.class ?? classes[roller.roll(die(classes.length)) - 1]?.name ?? ""],
    ["level", String(request.level ?? 1)],
    ...rolled.names.map((name, at): [string, string] => [name, String(scores[at])]),
  ]);
  const pool = ruleset.values.has("vp") ? "vp" : "hp";
  entries.set(pool, String(readerOf(scopeOfEntries(ruleset, entries).rolling(roller)).number("class_hp")));
  return { seed, entries: new Map([...entries, ...(request.set ?? [])]), rolls: [] };
}

export function makeParty(ruleset: Ruleset, request: PartyRequest): Character[] {
  return Array.from({ length: request.count }, (_, at) =>
    makeCharacter(ruleset, { ...request, seed: `${request.seed}-${at + 1}` }),
  );
}

export function levelUp(_ruleset: Ruleset, character: Character, _request: LevelRequest): Advancement {
  const level = Number(character.entries.get("level")) + 1;
  const entries = new Map(character.entries).set("level", String(level));
  return { character: { ...character, entries }, rolls: [], changes: [`Level ${level}.`] };
}

export function rollSecrets(ruleset: Ruleset, character: Character, gmSeed: string): Map<string, Value> {
  const scope = scopeOfEntries(ruleset, character.entries).rolling(seededRoller(`${gmSeed}\n${character.seed}`));
  const secrets = [...ruleset.values.values()].filter(({ kind, secret }) => kind === "roll" && secret);
  return new Map(secrets.map(({ name }) => [name, scope.read(name)]));
}
