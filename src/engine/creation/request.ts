import type { Character, RecordedRoll } from "../character/character.ts";
import type { Placement } from "../procedures/placement.ts";

export interface CharacterRequest {
  readonly seed: string;
  /** One class, or several with their levels: `first 4/second 1`. */
  readonly class?: string;
  readonly level?: number;
  readonly name?: string;
  /** Text by the name of a value or a field, which is kept as given. */
  readonly set?: ReadonlyMap<string, string>;
  /** The player's own placing of the rolls that `abilityRollsFor` shows. */
  readonly placement?: Placement;
}

export interface PartyRequest extends CharacterRequest {
  readonly count: number;
  /** A member of each of these classes comes first, and the rest are chosen to balance them. */
  readonly including?: readonly string[];
}

export interface LevelRequest {
  readonly seed: string;
  /** The class to gain the level in, if not the latest. */
  readonly class?: string;
  readonly set?: ReadonlyMap<string, string>;
}

export interface Advancement {
  readonly character: Character;
  /** The rolls made for this level. The character's own list ends with them. */
  readonly rolls: readonly RecordedRoll[];
  /** What changed, a sentence each. */
  readonly changes: string[];
}
