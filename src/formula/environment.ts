import type { Dice } from "../dice/dice.ts";
import type { Odds } from "../dice/odds.ts";
import type { Blank, Picked, Value } from "./value.ts";

export type Bindings = ReadonlyMap<string, Value>;

/** What a formula is worked out against. */
export interface Environment {
  read(name: string): Value;
  /** The same, but with these values set. */
  with(bindings: Bindings): Environment;
  cell(table: string, keys: readonly Value[], column: Value | undefined): Value;
  /** A cell of the option's row in the table of its choice. */
  property(option: Value, column: Value): Value;
  options(choice: string): readonly Picked[];
  /** Blank where no dice are being rolled. */
  roll(dice: Dice): number | Blank;
  /** Works something out for every way that its dice can fall. */
  odds(work: (environment: Environment) => Value): Odds<Value>;
}
