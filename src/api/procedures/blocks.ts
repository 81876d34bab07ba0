import type { Roller } from "../../engine/dice/roller.ts";
import { asking } from "../../engine/procedures/asking.ts";
import type { Reader } from "../../engine/ruleset/procedure.ts";

/** Something that would hit, and that the bearer of a shield would like to block. */
export interface Blow {
  readonly kind: "melee" | "missile" | "spell" | "breath";
  /** What the attacker's die showed. A spell or a breath has none. */
  readonly natural?: number;
}

export interface Block {
  /** False when the shield is broken, or the round's blocks are spent, or it cannot block this kind of blow. */
  readonly tried: boolean;
  readonly stopped: boolean;
  readonly breaks: boolean;
}

/** One round's blows, in the order that they come. */
export function blockBlows(character: Reader, blows: readonly Blow[], roller: Roller): Block[] {
  let used = 0;
  let broken = false;
  return blows.map(({ kind, natural = 0 }) => {
    const facts = { blow_kind: kind, share_used: used, foe_attack_roll: natural };
    const resting = asking(character, "can_block", facts, roller);
    if (broken || !resting.holds("can_block")) return { tried: false, stopped: false, breaks: false };
    used += resting.number("block_share");
    const block = roller.stage((own) => {
      const rolling = resting.rolling(own);
      return { tried: true, breaks: rolling.holds("shield_breaks"), stopped: rolling.holds("blow_stopped") };
    });
    broken = block.breaks;
    return block;
  });
}
