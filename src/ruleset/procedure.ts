import type { Dice } from "../dice/dice.ts";
import type { Roller } from "../dice/roller.ts";
import type { Format } from "../formula/show.ts";
import type { Type } from "../formula/type.ts";
import type { Blank, Picked, Value } from "../formula/value.ts";

export interface ClassTrack {
  readonly class: Picked;
  readonly level: number;
}

/**
 * A character's values, as a procedure reads them. The typed readers throw `NotKnown` on a blank. A formula that
 * needs a roll is blank too, unless it is read through `rolling`.
 */
export interface Reader {
  defines(name: string): boolean;
  value(name: string): Value;
  number(name: string): number;
  dice(name: string): Dice;
  holds(name: string): boolean;
  text(name: string): string;
  list(name: string): readonly Value[];
  /** The same character, with these values set. */
  given(values: Readonly<Record<string, Value>>): Reader;
  /** The same character, with formulas rolling their dice on this roller. Each call starts with nothing rolled. */
  rolling(roller: Roller): Reader;
  /** Each class, with the character as that class sees it. */
  tracks(): readonly (ClassTrack & { readonly reader: Reader })[];
}

/** Stops a procedure that needs a value which is blank. Its results are then that blank. */
export class NotKnown extends Error {
  readonly blank: Blank;

  constructor(blank: Blank) {
    super(`${blank.detail || "a value"} is not known`);
    this.blank = blank;
  }
}

/** Something done with dice, which rules steer through named values and formulas read through named results. */
export interface Procedure {
  readonly id: string;
  /** The values that steer it. It stays idle, and its results are no names, until all of them are defined. */
  readonly steeredBy: Readonly<Record<string, Type>>;
  readonly results: Readonly<Record<string, { readonly label: string; readonly type: Type; readonly format?: Format }>>;
  run(character: Reader, roller: Roller): Readonly<Record<string, Value>>;
}
