import type { Roller } from "../../engine/dice/roller.ts";
import { asking } from "../../engine/procedures/asking.ts";
import type { Reader } from "../../engine/ruleset/procedure.ts";

export function skillCheck(
  character: Reader,
  { skill, dc }: { skill: string; dc: number },
  roller: Roller,
): { total: number; passes: boolean } {
  const total = asking(character, "skill_check", { skill, skill_dc: dc }, roller).number("skill_check");
  return { total, passes: total >= dc };
}

/** A check against one ability score. `difficulty` is for the methods that have several. */
export function abilityCheck(
  character: Reader,
  { score, difficulty }: { score: number; difficulty?: string },
  roller: Roller,
): boolean {
  return asking(character, "check_passes", { check_score: score, difficulty }, roller).holds("check_passes");
}

export type OpposedResult = "won" | "lost" | "undecided";

export function opposedCheck(
  character: Reader,
  { own, rival }: { own: number; rival: number },
  roller: Roller,
): OpposedResult {
  return asking(character, "opposed_result", { own_score: own, rival_score: rival }, roller).text(
    "opposed_result",
  ) as OpposedResult;
}

export function charismaCheck(character: Reader, roller: Roller): { passes: boolean; exceptional: boolean } {
  const check = asking(character, "charisma_passes", {}, roller);
  return { passes: check.holds("charisma_passes"), exceptional: check.holds("charisma_exceptional") };
}
