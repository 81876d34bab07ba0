import type { Place } from "../../diagnostics/place.ts";
import { Fault } from "../../diagnostics/report.ts";
import type { Dice } from "../dice/dice.ts";
import type { Roller } from "../dice/roller.ts";
import type { Format } from "../formula/show.ts";
import type { Type } from "../formula/type.ts";
import type { Blank, Picked, Value } from "../formula/value.ts";
import { type Remedies, whyBlank } from "../formula/why-blank.ts";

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
  /** Where the formula that holds for a value is written, or else where the value is declared. */
  placeOf(name: string): Place | undefined;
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

const REMEDIES: Remedies = {
  input: (name) => `Set ${name}, or give it a default.`,
  roll: "Here the dice themselves are needed. Use only +, -, *, min and max on them, and no named roll.",
};

/** Stops a procedure that needs a value which is blank. In a formula, its results are then that blank. */
export class NotKnown extends Fault {
  readonly blank: Blank;

  constructor(subject: string, blank: Blank, place?: Place) {
    const { message, hint } = whyBlank(subject, blank, REMEDIES);
    super("no-value", message, { hint, place });
    this.blank = blank;
  }
}

/** Something done with dice, which rules steer through named values and formulas read through named results. */
export interface Procedure {
  /** The values that steer it. It stays idle, and its results are no names, until all of them are defined. */
  readonly steeredBy: Readonly<Record<string, Type>>;
  readonly results: Readonly<Record<string, { readonly label: string; readonly type: Type; readonly format?: Format }>>;
  run(character: Reader, roller: Roller): Readonly<Record<string, Value>>;
}
