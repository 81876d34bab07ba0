import { Fault } from "../../diagnostics/report.ts";
import { counted } from "../../diagnostics/words.ts";
import { describeDice } from "../dice/describe.ts";
import { type Dice, diceIn, die, plainSides, sidesOf } from "../dice/dice.ts";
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

/** Where the order is not free, every use of every spare is tried. */
const MOST_SPARES = { inOrder: 8, arranged: 30 } as const;

function countIn(character: Reader, name: string, most = Infinity): number {
  const count = character.number(name);
  if (Number.isInteger(count) && count >= 0 && count <= most) return count;
  const expected = `a whole number${most === Infinity ? ", 0 or more" : ` from 0 to ${most}`}`;
  throw new Fault("bad-value", `${name} comes to ${show(count)}; expected ${expected}`, {
    place: character.placeOf(name),
    hint: `Change the rule that gives ${name}.`,
  });
}

export function abilityMethod(character: Reader): AbilityMethod {
  const dice = character.dice("ability_dice");
  const pooled = character.holds("abilities_pooled");
  if (pooled && plainSides(dice) === undefined) {
    throw new Fault(
      "bad-dice",
      `${describeDice(dice)} cannot be pooled; expected plain dice of one kind, such as 3d6`,
      {
        place: character.placeOf("ability_dice"),
        hint: "Make ability_dice plain, or set abilities_pooled to no.",
      },
    );
  }
  const isFree = pooled || character.holds("abilities_arranged");
  return {
    names: character.list("ability_names").map((name) => valueName(show(name))),
    dice,
    spares: countIn(character, "ability_spares", isFree ? MOST_SPARES.arranged : MOST_SPARES.inOrder),
    swaps: isFree ? Infinity : countIn(character, "ability_swaps"),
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
