import { diceIn, die, type End, keep, openEnded, pool, range, reroll, sidesOf } from "../../dice/dice.ts";
import { DICE, NUMBER } from "../type.ts";
import { fromDice } from "../value.ts";
import { type Builtin, builtin } from "./builtin.ts";

function keeping(end: End): Builtin {
  return builtin(`${end}(3, 4, d6)`, ["number", "number", "dice"], DICE, (kept, count, each) =>
    fromDice(keep(end, kept, count, each)),
  );
}

export const DICE_FUNCTIONS: Record<string, Builtin> = {
  dice: builtin("dice(level, 6)", ["number", "number"], DICE, (count, sides) => fromDice(pool(count, die(sides)))),
  repeat: builtin("repeat(2, weapon_dice)", ["number", "dice"], DICE, (count, each) => fromDice(pool(count, each))),
  highest: keeping("highest"),
  lowest: keeping("lowest"),
  reroll: builtin("reroll(d8, 1)", ["dice", "number"], DICE, (each, upTo) => fromDice(reroll(each, upTo))),
  reroll_once: builtin("reroll_once(d8, 2)", ["dice", "number"], DICE, (each, upTo) =>
    fromDice(reroll(each, upTo, true)),
  ),
  open_ended: builtin("open_ended(d20)", ["dice", "number"], DICE, openEnded, { optional: 1 }),
  roll: builtin("roll(2d6)", ["number"], NUMBER, (result) => result),
  minimum: builtin("minimum(2d6)", ["dice"], NUMBER, (dice) => range(dice)[0]),
  maximum: builtin("maximum(2d6)", ["dice"], NUMBER, (dice) => range(dice)[1]),
  sides: builtin("sides(hit_die)", ["dice"], NUMBER, sidesOf),
  dice_count: builtin("dice_count(2d6)", ["dice"], NUMBER, diceIn),
};
