import { type Dice, diceIn, formulaDice, sidesOf } from "../dice/dice.ts";
import { exactOdds } from "../dice/exact.ts";
import { addWeight, numberOdds } from "../dice/odds.ts";
import { tidyResult } from "../dice/range.ts";
import { faceRoller, type Roller } from "../dice/roller.ts";
import { resultKey, wrongKind } from "./operators.ts";
import type { Formula } from "./syntax.ts";
import { formulaText } from "./text.ts";
import { trueOdds } from "./true-odds.ts";
import { type Blank, blankAmong, isNumeric, toNumber, type Value } from "./value.ts";

/** One working of a formula, with its result rolled down to a number, and the dice that it rolled. */
export type Working = (roller: Roller) => { readonly value: Value; readonly rolled: readonly Dice[] };

function resultOf(value: Value): number {
  if (!isNumeric(value)) throw wrongKind(value, "a number");
  return tidyResult(toNumber(value));
}

/** A formula as dice. It is blank if any way for its dice to fall leaves it blank. */
export function diceOfFormula(formula: Formula, working: Working): Dice | Blank {
  const picksUp = { count: Infinity, sides: 0 };
  const counting = (roller: Roller): Value => {
    const { value, rolled } = working(roller);
    const count = rolled.reduce((all, dice) => all + diceIn(dice), 0);
    picksUp.count = Math.min(picksUp.count, count);
    picksUp.sides ||= rolled[0] ? sidesOf(rolled[0]) : 0;
    return value;
  };
  const { outcomes, depth } = trueOdds((tailDepth) => exactOdds(counting, resultKey, tailDepth)).listed;
  const blank = blankAmong(outcomes.map(({ value }) => value));
  if (blank) return blank;
  const weights = new Map<number, bigint>();
  for (const { value, weight } of outcomes) addWeight(weights, resultOf(value), weight);
  return formulaDice({
    text: formulaText(formula),
    odds: numberOdds(weights, depth),
    picksUp,
    run: (face) => resultOf(working(faceRoller(face)).value),
  });
}
