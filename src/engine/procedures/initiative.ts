import type { Roller } from "../dice/roller.ts";
import { DICE, TEXT, YES_NO } from "../formula/type.ts";
import type { Procedure, Reader } from "../ruleset/procedure.ts";

export type FirstToAct = "players" | "foes" | "both";

export function rollInitiative(character: Reader, roller: Roller): FirstToAct {
  const once = (own: Roller): FirstToAct => {
    const lead = character.rolling(own).number("initiative_lead");
    return lead > 0 ? "players" : lead < 0 ? "foes" : "both";
  };
  return character.holds("initiative_rerolls_ties") ? roller.until(once, (first) => first !== "both") : once(roller);
}

export const INITIATIVE: Procedure = {
  steeredBy: { initiative_lead: DICE, initiative_rerolls_ties: YES_NO },
  results: { first_to_act: { label: "First to act", type: TEXT } },
  run: (character, roller) => ({ first_to_act: rollInitiative(character, roller) }),
};
