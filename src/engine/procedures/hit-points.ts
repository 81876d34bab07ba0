import { Fault } from "../../diagnostics/report.ts";
import { constant, type Dice, extreme, sum } from "../dice/dice.ts";
import type { Roller } from "../dice/roller.ts";
import { DICE, NUMBER, YES_NO } from "../formula/type.ts";
import { fromDice } from "../formula/value.ts";
import type { Procedure, Reader } from "../ruleset/procedure.ts";
import { LEVEL } from "../ruleset/ruleset.ts";

export const MOST_LEVELS = 200;

/** A level in one class, or a step past its limit. */
export interface LevelStep {
  readonly level: number;
  /** 0 for an ordinary level. */
  readonly extra: number;
}

export interface LevelGain extends LevelStep {
  readonly dice: Dice;
  readonly rolled: number;
  /** The roll was a new total, to be kept only if better. */
  readonly replaces: boolean;
  readonly before: number;
  readonly hp: number;
}

/** Every step from level 1 to where the class is now. */
export function levelSteps(track: Reader): LevelStep[] {
  const [top, extras] = [track.number("class_level"), track.number("extra_levels")];
  if (top + extras > MOST_LEVELS) {
    throw new Fault("limit", `hit points are rolled for at most ${MOST_LEVELS} levels, not ${top + extras}`, {
      hint: "Ask for a lower level.",
    });
  }
  return [
    ...Array.from({ length: top }, (_, at) => ({ level: at + 1, extra: 0 })),
    ...Array.from({ length: extras }, (_, at) => ({ level: top, extra: at + 1 })),
  ];
}

export function rollAt(track: Reader, { level, extra }: LevelStep): { dice: Dice; replaces: boolean } {
  // With one class, the character's level at the time was the class's.
  const own = track.number("class_count") === 1 ? { [LEVEL]: level } : undefined;
  const then = track.given({ ...own, class_level: level, extra_levels: extra });
  return { dice: then.dice("hp_roll"), replaces: then.holds("hp_roll_replaces") };
}

function afterRoll(before: Dice, roll: Dice, replaces: boolean): Dice {
  return replaces ? extreme("highest", [before, roll]) : sum(before, roll);
}

/** A class's hit points from level 1 up. As one expression of dice, their exact odds are quick at any level. */
export function hitPointDice(track: Reader): Dice {
  return levelSteps(track).reduce((before, step) => {
    const { dice, replaces } = rollAt(track, step);
    return afterRoll(before, dice, replaces);
  }, constant(0));
}

/** Rolls one step for a class that has `before` hit points. The player's choices are values set on `track`. */
export function gainLevel(track: Reader, step: LevelStep, before: number, roller: Roller): LevelGain {
  const { dice, replaces } = rollAt(track, step);
  const rolled = roller.roll(dice);
  return {
    ...step,
    dice,
    rolled,
    replaces,
    before,
    hp: roller.roll(afterRoll(constant(before), constant(rolled), replaces)),
  };
}

/** Rolls a class from level 1 up, and tells each step. */
export function rollLevels(track: Reader, roller: Roller): LevelGain[] {
  const gains: LevelGain[] = [];
  for (const step of levelSteps(track)) gains.push(gainLevel(track, step, gains.at(-1)?.hp ?? 0, roller));
  return gains;
}

export const HIT_POINTS: Procedure = {
  steeredBy: { hp_roll: DICE, hp_roll_replaces: YES_NO, extra_levels: NUMBER, class_level: NUMBER },
  results: { levelled_hp: { label: "Hit points from this class's levels", type: DICE } },
  run: (track) => ({ levelled_hp: fromDice(hitPointDice(track)) }),
};
