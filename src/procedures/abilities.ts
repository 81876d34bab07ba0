import { Fault } from "../diagnostics/report.ts";
import { counted } from "../diagnostics/words.ts";
import { type Dice, diceIn, die, sidesOf } from "../dice/dice.ts";
import type { Roller } from "../dice/roller.ts";
import { valueName } from "../formula/names.ts";
import { show } from "../formula/show.ts";
import { ANY, DICE, listOf, NUMBER, YES_NO } from "../formula/type.ts";
import { isBlank } from "../formula/value.ts";
import type { Procedure, Reader } from "../ruleset/procedure.ts";
import { type AbilityRolls, placementFault } from "./placement.ts";

/** How a campaign rolls ability scores, and what a player may then do with them. */
export interface AbilityMethod extends Pick<AbilityRolls, "names" | "swaps" | "groupSize"> {
  readonly dice: Dice;
  readonly spares: number;
  readonly potentialDice?: Dice;
}

export function abilityMethod(character: Reader): AbilityMethod {
  const dice = character.dice("ability_dice");
  const pooled = character.holds("abilities_pooled");
  return {
    names: character.list("ability_names").map((name) => valueName(show(name))),
    dice,
    spares: character.number("ability_spares"),
    swaps: pooled || character.holds("abilities_arranged") ? Infinity : character.number("ability_swaps"),
    groupSize: pooled ? diceIn(dice) : 1,
    potentialDice: isBlank(character.value("potential_dice")) ? undefined : character.dice("potential_dice"),
  };
}

export function rollAbilities(
  { names, dice, spares, swaps, groupSize, potentialDice }: AbilityMethod,
  roller: Roller,
): AbilityRolls {
  const count = names.length + spares;
  if (groupSize > 1) return { names, swaps, groupSize, rolls: roller.rollMany(count * groupSize, die(sidesOf(dice))) };
  const pairs = Array.from({ length: count }, () => [
    roller.roll(dice),
    ...(potentialDice ? [roller.roll(potentialDice)] : []),
  ]);
  const rolls = pairs.map((pair) => Math.min(...pair));
  return { names, swaps, groupSize, rolls, potentials: potentialDice && pairs.map((pair) => Math.max(...pair)) };
}

export const ABILITIES: Procedure = {
  id: "abilities",
  steeredBy: {
    ability_names: listOf(ANY),
    ability_dice: DICE,
    ability_spares: NUMBER,
    ability_swaps: NUMBER,
    abilities_arranged: YES_NO,
    abilities_pooled: YES_NO,
    potential_dice: DICE,
    ability_rolls: listOf(ANY),
  },
  results: { scores_are_legal: { label: "The scores can come from the rolls", type: YES_NO } },
  run(character) {
    const method = abilityMethod(character);
    const rolls = character.list("ability_rolls").map((roll) => Number(show(roll)));
    const needed = (method.names.length + method.spares) * method.groupSize;
    if (rolls.length !== needed || rolls.some(Number.isNaN)) {
      throw new Fault("bad-value", `ability_rolls has ${counted(rolls.length, "item")}; expected ${needed} numbers`, {
        hint: "List the rolls in order, and then any spares.",
      });
    }
    const scores = method.names.map((name) => character.number(name));
    return { scores_are_legal: placementFault({ ...method, rolls }, scores) === undefined };
  },
};
