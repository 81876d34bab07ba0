import type { Place } from "../../diagnostics/place.ts";
import { describeDice } from "../dice/describe.ts";
import type { Dice } from "../dice/dice.ts";
import type { Roller } from "../dice/roller.ts";
import type { Bindings } from "../formula/environment.ts";
import { wrongKind } from "../formula/operators.ts";
import { show } from "../formula/show.ts";
import { isBlank, isDice, isList, isNumeric, isPicked, toDice, toNumber, type Value } from "../formula/value.ts";
import { missingInput } from "../formula/why-blank.ts";
import { NotKnown, type Reader } from "../ruleset/procedure.ts";
import { CLASS, CLASS_LEVEL, type Ruleset } from "../ruleset/ruleset.ts";

function notRolled(dice: Dice): number {
  if (dice.kind === "constant") return dice.value;
  const detail = describeDice(dice);
  throw new NotKnown(detail, { kind: "blank", why: "roll", detail });
}

/** The roller where no dice are rolled. What needs none can still be worked out. */
export const NO_DICE: Roller = {
  roll: notRolled,
  rollMany: (count, dice) => Array.from({ length: count }, () => notRolled(dice)),
  stage: (step) => step(NO_DICE),
  until: (step) => step(NO_DICE),
};

/** The part of a scope that a reader needs. */
interface Readable {
  readonly ruleset: Ruleset;
  readonly trackScopes: readonly Readable[];
  read(name: string): Value;
  roll(dice: Dice): Value;
  with(bindings: Bindings): Readable;
  rolling(roller: Roller): Readable;
}

class ScopeReader implements Reader {
  readonly #scope: Readable;

  constructor(scope: Readable) {
    this.#scope = scope;
  }

  defines(name: string): boolean {
    return this.#scope.ruleset.values.has(name);
  }

  placeOf(name: string): Place | undefined {
    const named = this.#scope.ruleset.values.get(name);
    return named?.base?.place ?? named?.place;
  }

  value(name: string): Value {
    return this.#scope.read(name);
  }

  #known(name: string, value = this.value(name)): Value {
    if (isBlank(value)) throw new NotKnown(name, value, this.placeOf(missingInput(value) ?? name));
    return value;
  }

  number(name: string): number {
    const value = this.value(name);
    const rolled = this.#known(name, isDice(value) ? this.#scope.roll(value) : value);
    if (isNumeric(rolled)) return toNumber(rolled);
    throw wrongKind(rolled, `a number for ${name}`);
  }

  dice(name: string): Dice {
    const value = this.#known(name);
    if (isNumeric(value) || isDice(value)) return toDice(value);
    throw wrongKind(value, `dice for ${name}`);
  }

  holds(name: string): boolean {
    return this.#known(name) === true;
  }

  text(name: string): string {
    return show(this.#known(name));
  }

  list(name: string): readonly Value[] {
    const value = this.#known(name);
    return isList(value) ? value : [value];
  }

  given(values: Readonly<Record<string, Value>>): Reader {
    return new ScopeReader(this.#scope.with(new Map(Object.entries(values))));
  }

  rolling(roller: Roller): Reader {
    return new ScopeReader(this.#scope.rolling(roller));
  }

  tracks(): ReturnType<Reader["tracks"]> {
    return this.#scope.trackScopes.flatMap((scope) => {
      const reader = new ScopeReader(scope);
      const option = reader.#known(CLASS);
      return isPicked(option) ? [{ class: option, level: reader.number(CLASS_LEVEL), reader }] : [];
    });
  }
}

export function readerOf(scope: Readable): Reader {
  return new ScopeReader(scope);
}
