import { Scope } from "../character/scope.ts";
import { type Dice, isOpenEnded } from "../dice/dice.ts";
import { range } from "../dice/range.ts";
import type { Roller } from "../dice/roller.ts";
import { isDice, isNumeric, isPicked, toNumber, type Value } from "../formula/value.ts";
import { KNOWN } from "../ruleset/known-names.ts";
import { CLASS, type NamedValue } from "../ruleset/ruleset.ts";

export interface Impossible {
  readonly named: NamedValue;
  readonly written: number;
  readonly lowest: number;
  readonly highest: number;
}

function always(end: 0 | 1, met: Dice[]): Roller {
  const roll = (dice: Dice): number => {
    met.push(dice);
    return range(dice)[end];
  };
  const roller: Roller = {
    roll,
    rollMany: (count, dice) => Array.from({ length: count }, () => roll(dice)),
    stage: (step) => step(roller),
    until: (step) => step(roller),
  };
  return roller;
}

/** The least and the most that a value's dice can give, if the character says enough to know. Open-ended dice have no limit. */
function limitsOf(scope: Scope, named: NamedValue): [number, number] | undefined {
  const met: Dice[] = [];
  const ends = ([0, 1] as const).flatMap((end): number[] => {
    const value: Value = scope.rolling(always(end, met)).beforeRolling(named);
    if (isDice(value)) met.push(value);
    return isDice(value) ? range(value) : isNumeric(value) ? [toNumber(value)] : [Number.NaN];
  });
  return ends.some(Number.isNaN) || met.some(isOpenEnded) ? undefined : [Math.min(...ends), Math.max(...ends)];
}

/** The rolls that are written down, such as hit points, and that their dice cannot give. */
export function impossibleRolls(scope: Scope): Impossible[] {
  const { ruleset, situation } = scope;
  const { values } = ruleset;
  const keptInputs = values.get(KNOWN.keptHp)?.per?.inputs ?? new Map<string, string>();
  const rolls = [...values.values()].filter(({ kind, secret }) => kind === "roll" && !secret);
  const recorded = new Set([...rolls.map(({ name }) => name), ...keptInputs.values()]);
  const unrolled = Scope.exactly(ruleset, new Map([...situation.bindings].filter(([name]) => !recorded.has(name))));

  const check = (named: NamedValue | undefined, within: Scope, dice = named): Impossible[] => {
    const entry = named && situation.bindings.get(named.name);
    if (!named || !dice || entry === undefined || !isNumeric(entry)) return [];
    const [lowest, highest] = limitsOf(within, dice) ?? [-Infinity, Infinity];
    const written = toNumber(entry);
    return written < lowest || written > highest ? [{ named, written, lowest, highest }] : [];
  };
  // With one class, its kept total says no more than the hit points do.
  const tracks = unrolled.everyTrack.length > 1 && values.has(KNOWN.levelledHp) ? unrolled.everyTrack : [];
  return [
    ...rolls.flatMap((named) => check(named, unrolled)),
    ...tracks.flatMap((track) => {
      const option = track.read(CLASS);
      return isPicked(option)
        ? check(values.get(keptInputs.get(option.name) ?? ""), track, values.get(KNOWN.levelledHp))
        : [];
    }),
  ];
}
