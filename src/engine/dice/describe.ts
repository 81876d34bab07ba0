import { type Dice, partsOf } from "./dice.ts";
import { spend } from "./work.ts";

/** Without the noise that floating point leaves in 3 × 0.1. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12)) + 0;
}

export function describeNumber(value: number): string {
  return String(Number.isInteger(value) ? value + 0 : tidy(value));
}

function bracketed(dice: Dice): string {
  return dice.kind === "sum" || dice.kind === "formula" ? `(${describeDice(dice)})` : describeDice(dice);
}

/** Dice as a player writes them. The text is also a formula that gives the same dice, to twelve figures. */
export function describeDice(dice: Dice): string {
  spend(1);
  switch (dice.kind) {
    case "constant":
      return describeNumber(dice.value);
    case "die":
      return `1d${dice.sides}`;
    case "pool":
      return dice.each.kind === "die"
        ? `${dice.count}d${dice.each.sides}`
        : `repeat(${dice.count}, ${describeDice(dice.each)})`;
    case "keep":
      return dice.each.kind === "die"
        ? `${dice.count}d${dice.each.sides}k${dice.end[0]}${dice.keep}`
        : `${dice.end}(${dice.keep}, ${dice.count}, ${describeDice(dice.each)})`;
    case "reroll":
      return `${dice.once ? "reroll_once" : "reroll"}(${describeDice(dice.each)}, ${dice.upTo})`;
    case "open":
      return `open_ended(${describeDice(dice.each)}${dice.depth === undefined ? "" : `, ${dice.depth}`})`;
    case "sum":
      return [...dice.terms.map(bracketed), ...(dice.bonus === 0 ? [] : [describeNumber(dice.bonus)])]
        .map((term, at) => (at === 0 || term.startsWith("-") ? term : `+${term}`))
        .join("");
    case "product":
      return dice.right.kind === "constant" && dice.right.value === -1
        ? `-${bracketed(dice.left)}`
        : `${bracketed(dice.left)}×${bracketed(dice.right)}`;
    case "extreme":
      return `${dice.end === "highest" ? "max" : "min"}(${dice.parts.map(describeDice).join(", ")})`;
    case "formula":
      return dice.text;
  }
}

function formulaIds(dice: Dice): string {
  return dice.kind === "formula" ? `#${dice.id}` : partsOf(dice).map(formulaIds).join("");
}

/** Text that two dice share only if they roll alike. */
export function keyOfDice(dice: Dice): string {
  return describeDice(dice) + formulaIds(dice);
}
