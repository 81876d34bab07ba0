import type { Odds } from "./odds.ts";
import { spend } from "./work.ts";

export type End = "highest" | "lowest";

/** Dice not yet rolled. They are immutable values: build them with the functions in dice.ts. */
export type Dice =
  | { readonly kind: "constant"; readonly value: number }
  | { readonly kind: "die"; readonly sides: number }
  | { readonly kind: "pool"; readonly count: number; readonly each: Dice }
  | { readonly kind: "keep"; readonly count: number; readonly each: Dice; readonly keep: number; readonly end: End }
  | { readonly kind: "reroll"; readonly each: Dice; readonly upTo: number; readonly once: boolean }
  /** `depth` is the one that the formula states, if it states one. */
  | { readonly kind: "open"; readonly each: Dice; readonly depth?: number }
  | { readonly kind: "sum"; readonly terms: readonly Dice[]; readonly bonus: number }
  | { readonly kind: "product"; readonly left: Dice; readonly right: Dice }
  | { readonly kind: "extreme"; readonly end: End; readonly parts: readonly Dice[] }
  | FormulaDice;

/** A formula that rolls dice on the way to its result, such as `if(d10 >= 8, 1, 0)`. Each roll works it out anew. */
export interface FormulaDice {
  readonly kind: "formula";
  readonly text: string;
  /** The same text means different dice for different characters, so each has a number of its own. */
  readonly id: number;
  readonly odds: Odds<number>;
  /** How many dice it always rolls, and the sides of the first. */
  readonly picksUp: { readonly count: number; readonly sides: number };
  /** Works it out once, taking the face of each die from `face`. */
  readonly run: (face: (sides: number) => number) => number;
}

/** How many further rolls of open-ended dice are listed, unless the formula says. */
export const OPEN_DEPTH = 3;

export function partsOf(dice: Dice): readonly Dice[] {
  spend(1);
  if ("each" in dice) return [dice.each];
  if (dice.kind === "sum") return dice.terms;
  if (dice.kind === "product") return [dice.left, dice.right];
  return dice.kind === "extreme" ? dice.parts : [];
}
