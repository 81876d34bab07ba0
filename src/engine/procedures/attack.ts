import { Fault } from "../../diagnostics/report.ts";
import type { Roller } from "../dice/roller.ts";
import { DICE, NUMBER, YES_NO } from "../formula/type.ts";
import { isBlank } from "../formula/value.ts";
import type { Procedure, Reader } from "../ruleset/procedure.ts";
import { asking } from "./asking.ts";

const MOST_ATTACKS = 50;

export interface Attack {
  readonly hits: boolean;
  readonly critical: boolean;
  readonly damage: number;
  readonly stuns: boolean;
  readonly endsRound: boolean;
  readonly drawsBlow: boolean;
}

export interface Round {
  readonly attacks: number;
  readonly hits: number;
  readonly criticals: number;
  readonly damage: number;
  readonly stuns: number;
  /** How many free blows the target strikes back. */
  readonly blowsDrawn: number;
  /** An attack ended the round early, or the target is dead. */
  readonly cutShort: boolean;
}

/** The round's attack of that number, counting from 1. */
export function attack(character: Reader, number: number, roller: Roller): Attack {
  const swing = character.given({ attack_number: number }).rolling(roller);
  const hits = swing.holds("attack_hits");
  return {
    hits,
    critical: hits && swing.holds("attack_is_critical"),
    damage: hits ? swing.number("attack_damage") : 0,
    stuns: hits && swing.holds("attack_stuns"),
    endsRound: swing.holds("attack_ends_round"),
    drawsBlow: swing.holds("attack_draws_blow"),
  };
}

const NO_ATTACKS: Round = { attacks: 0, hits: 0, criticals: 0, damage: 0, stuns: 0, blowsDrawn: 0, cutShort: false };

function withAttack(round: Round, made: Attack, targetHp: number): Round {
  const kills = round.damage + made.damage >= targetHp;
  return {
    attacks: round.attacks + 1,
    hits: round.hits + Number(made.hits),
    criticals: round.criticals + Number(made.critical),
    damage: round.damage + made.damage,
    stuns: round.stuns + Number(made.stuns),
    blowsDrawn: round.blowsDrawn + Number(made.drawsBlow && !kills),
    cutShort: made.endsRound || kills,
  };
}

/** All of one round's attacks on one target. */
export function attackRound(character: Reader, roller: Roller): Round {
  const count = Math.max(0, Math.floor(character.rolling(roller).number("attacks_made")));
  if (count > MOST_ATTACKS) {
    throw new Fault("limit", `a round has at most ${MOST_ATTACKS} attacks, not ${count}`, {
      hint: "Check the formula for attacks_made.",
    });
  }
  const targetHp = isBlank(character.value("target_hp")) ? Infinity : character.number("target_hp");
  const steps = Array.from({ length: count }, (_, at) => (own: Roller) => attack(character, at + 1, own));
  const upTo = (number: number, outer: Roller): Round => {
    const step = steps[number - 1];
    if (!step) return NO_ATTACKS;
    return outer.stage((own) => {
      const before = upTo(number - 1, own);
      return before.cutShort ? before : withAttack(before, own.stage(step), targetHp);
    });
  };
  return upTo(count, roller);
}

export interface Defence {
  readonly parried: boolean;
  readonly hit: boolean;
  readonly critical: boolean;
}

/** One enemy attack on the character, whoever rolls the die. The foe's skill is a value set on the character. */
export function defend(character: Reader, { parrying = false }: { parrying?: boolean }, roller: Roller): Defence {
  const blow = asking(character, parrying ? "parry_stops" : "foe_hits", {}, roller);
  const parried = parrying && blow.holds("parry_stops");
  const hit = !parried && blow.holds("foe_hits");
  return { parried, hit, critical: hit && blow.holds("foe_is_critical") };
}

export const ATTACK_ROUND: Procedure = {
  steeredBy: {
    attacks_made: NUMBER,
    attack_number: NUMBER,
    attack_hits: YES_NO,
    attack_is_critical: YES_NO,
    attack_damage: DICE,
    attack_stuns: YES_NO,
    attack_ends_round: YES_NO,
    attack_draws_blow: YES_NO,
    target_hp: NUMBER,
  },
  results: {
    round_damage: { label: "Damage in the round", type: NUMBER },
    round_attacks: { label: "Attacks in the round", type: NUMBER },
    round_hits: { label: "Hits in the round", type: NUMBER },
    round_criticals: { label: "Criticals in the round", type: NUMBER },
    round_stuns: { label: "Stunning blows in the round", type: NUMBER },
    round_blows_drawn: { label: "Free blows for the target", type: NUMBER },
  },
  run(character, roller) {
    const round = attackRound(character, roller);
    return {
      round_damage: round.damage,
      round_attacks: round.attacks,
      round_hits: round.hits,
      round_criticals: round.criticals,
      round_stuns: round.stuns,
      round_blows_drawn: round.blowsDrawn,
    };
  },
};
