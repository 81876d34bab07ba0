import type { Roller } from "../../engine/dice/roller.ts";
import { show } from "../../engine/formula/show.ts";
import { isNothing } from "../../engine/formula/value.ts";
import { asking } from "../../engine/procedures/asking.ts";
import type { Reader } from "../../engine/ruleset/procedure.ts";

export interface Pools {
  readonly vp: number;
  readonly wp: number;
}

/** One blow, through vitality, wounds and whatever reduces it. */
export function takeDamage(
  character: Reader,
  before: Pools,
  { damage, critical }: { damage: number; critical?: boolean },
  roller: Roller,
): Pools & { readonly condition: string } {
  const facts = { blow: damage, is_critical: critical, vp_now: before.vp, wp_now: before.wp };
  const struck = asking(character, "wp_after", facts, roller);
  return { vp: struck.number("vp_after"), wp: struck.number("wp_after"), condition: struck.text("condition") };
}

export interface Fall {
  /** In the rule's own words, such as `dead` or `unconscious`. */
  readonly outcome: string;
  readonly conLost: number;
  readonly fateSpent: number;
  readonly injury?: string;
}

export function fallToZero(character: Reader, roller: Roller): Fall {
  const fallen = asking(character, "zero_hp_outcome", {}, roller);
  return {
    outcome: fallen.text("zero_hp_outcome"),
    conLost: fallen.number("zero_hp_con_lost"),
    fateSpent: fallen.number("zero_hp_fate_spent"),
    injury: isNothing(fallen.value("zero_hp_injury")) ? undefined : show(fallen.value("zero_hp_injury")),
  };
}

export function raiseDead(character: Reader, roller: Roller): { raised: boolean; cha: number } {
  const corpse = asking(character, "is_raised", {}, roller);
  return { raised: corpse.holds("is_raised"), cha: corpse.number("cha_after_raising") };
}
