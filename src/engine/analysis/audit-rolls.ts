import { fieldsByName } from "../character/json-values.ts";
import { Scope } from "../character/scope.ts";
import { constant, type Dice, die, OPEN_DEPTH, sum } from "../dice/dice.ts";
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

/** The same dice, with one more roll of each that is open-ended followed. */
function deeper(dice: Dice): Dice {
  if (dice.kind === "open") return { ...dice, each: deeper(dice.each), depth: (dice.depth ?? OPEN_DEPTH) + 1 };
  // A formula whose odds were cut off may go further at either end.
  if (dice.kind === "formula") return dice.odds.depth === undefined ? dice : sum(dice, die(3), constant(-2));
  if ("each" in dice) return { ...dice, each: deeper(dice.each) };
  if ("terms" in dice) return { ...dice, terms: dice.terms.map(deeper) };
  if ("parts" in dice) return { ...dice, parts: dice.parts.map(deeper) };
  return "left" in dice ? { ...dice, left: deeper(dice.left), right: deeper(dice.right) } : dice;
}

function always(end: 0 | 1, endsOf: (dice: Dice) => [number, number]): Roller {
  const roll = (dice: Dice): number => endsOf(dice)[end];
  const roller: Roller = {
    roll,
    rollMany: (count, dice) => Array.from({ length: count }, () => roll(dice)),
    stage: (step) => step(roller),
    until: (step) => step(roller),
  };
  return roller;
}

function limitsBy(scope: Scope, named: NamedValue, endsOf: (dice: Dice) => [number, number]): [number, number] {
  const ends = ([0, 1] as const).flatMap((end): number[] => {
    const value: Value = scope.rolling(always(end, endsOf)).beforeRolling(named);
    return isDice(value) ? endsOf(value) : isNumeric(value) ? [toNumber(value)] : [Number.NaN];
  });
  return [Math.min(...ends), Math.max(...ends)];
}

/**
 * The least and the most that a value's dice can give. There is no limit where the character says too little to know,
 * nor at an end that moves as open-ended dice roll on.
 */
function limitsOf(scope: Scope, named: NamedValue): [number, number] {
  const [lowest, highest] = limitsBy(scope, named, range);
  const [lower, higher] = limitsBy(scope, named, (dice) => range(deeper(dice)));
  return [lower === lowest ? lowest : -Infinity, higher === highest ? highest : Infinity];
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
    const [lowest, highest] = limitsOf(within, dice);
    const written = toNumber(entry);
    return written < lowest || written > highest ? [{ named, written, lowest, highest }] : [];
  };
  // With one class, its kept total says no more than the hit points do.
  const tracks = unrolled.everyTrack.length > 1 && values.has(KNOWN.levelledHp) ? unrolled.everyTrack : [];
  return [
    ...rolls.flatMap((named) => check(named, unrolled)),
    ...tracks.flatMap((track) => {
      const option = track.read(CLASS);
      const name = (isPicked(option) && keptInputs.get(option.name)) || "";
      return fieldsByName(ruleset).has(name) ? check(values.get(name), track, values.get(KNOWN.levelledHp)) : [];
    }),
  ];
}
