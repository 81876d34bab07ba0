import type { Dice } from "../../dice/dice.ts";
import type { Fraction } from "../../dice/fraction.ts";
import type { Type } from "../type.ts";
import type { Value } from "../value.ts";

/**
 * What a function is handed for each kind of parameter. Dice given for a `number` or `exact` are rolled first. For
 * `rolls`, a formula that rolls dice on the way is not worked out, but handed over as dice itself.
 */
export interface Arguments {
  number: number;
  exact: number | Fraction;
  dice: Dice;
  rolls: Dice;
  list: readonly Value[];
  any: Value;
}

export type Parameter = keyof Arguments;

/** A function whose arguments are all worked out first. A blank argument makes its result blank. */
export interface Builtin {
  /** An example of a call, shown in messages. */
  readonly usage: string;
  readonly parameters: readonly Parameter[];
  /** How many parameters may be left off the end. */
  readonly optional?: number;
  /** The last parameter may be repeated. */
  readonly repeats?: boolean;
  /** The result never falls as the first argument rises. */
  readonly rises?: boolean;
  readonly result: Type | ((args: readonly Type[]) => Type | undefined);
  readonly run: (...args: never[]) => Value;
}

type ArgumentsFor<P extends readonly Parameter[]> = { [At in keyof P]: Arguments[P[At]] };

export function builtin<const P extends readonly Parameter[]>(
  usage: string,
  parameters: P,
  result: Builtin["result"],
  run: (...args: ArgumentsFor<P>) => Value,
  more: Pick<Builtin, "optional" | "repeats" | "rises"> = {},
): Builtin {
  return { usage, parameters, result, run: run as unknown as Builtin["run"], ...more };
}

/** The parameter that takes the argument at this place. The last takes all that are over. */
export function parameterAt({ parameters }: Builtin, at: number): Parameter {
  return parameters[Math.min(at, parameters.length - 1)] as Parameter;
}
