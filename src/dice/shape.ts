import { spend } from "./work.ts";

export type End = "highest" | "lowest";

/** Dice not yet rolled. They are immutable values: build them with the functions in dice.ts. */
export type Dice =
  | { readonly kind: "constant"; readonly value: number }
  | { readonly kind: "die"; readonly sides: number }
  | { readonly kind: "pool"; readonly count: number; readonly each: Dice }
  | { readonly kind: "keep"; readonly count: number; readonly each: Dice; readonly keep: number; readonly end: End }
  | { readonly kind: "reroll"; readonly each: Dice; readonly upTo: number; readonly once: boolean }
  | { readonly kind: "open"; readonly each: Dice; readonly depth: number }
  | { readonly kind: "sum"; readonly terms: readonly Dice[]; readonly bonus: number }
  | { readonly kind: "product"; readonly left: Dice; readonly right: Dice }
  | { readonly kind: "extreme"; readonly end: End; readonly parts: readonly Dice[] };

export function partsOf(dice: Dice): readonly Dice[] {
  spend(1);
  if ("each" in dice) return [dice.each];
  if (dice.kind === "sum") return dice.terms;
  if (dice.kind === "product") return [dice.left, dice.right];
  return dice.kind === "extreme" ? dice.parts : [];
}
