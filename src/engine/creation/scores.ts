import { Fault } from "../../diagnostics/report.ts";
import { readerOf } from "../character/reader.ts";
import type { Unmet } from "../character/remarks.ts";
import { range } from "../dice/dice.ts";
import { valueName } from "../formula/names.ts";
import { type AbilityMethod, abilityMethod, rollAbilities } from "../procedures/abilities.ts";
import { type AbilityRolls, bestPlacement, isAllowed, type Placement, scoresOf } from "../procedures/placement.ts";
import { potentialOf } from "../ruleset/known-names.ts";
import { remembered } from "../ruleset/remembered.ts";
import { CLASS, LEVEL } from "../ruleset/ruleset.ts";
import { type Throw, watchedDice } from "./chance.ts";
import { careerText, type Draft } from "./draft.ts";
import { concerning, namesBehind, refusal, trialOf } from "./legal.ts";
import { numberIn, wordsIn } from "./steering.ts";
import { FAMILY, STEERING } from "./steering-names.ts";

/** Whole sets that are rolled before a score that falls short is rerolled by itself. */
const WHOLE_SETS = 12;
/** Sets after which any legal one will do, and after which none is thought to exist. */
const FUSSY_SETS = 400;
const MOST_SETS = 4000;
const MOST_REROLLS = 5000;
/** Each score that the dice can give is tried against the requirements. */
const WIDEST_RANGE = 1000;

/** What one ability asks of its roll, before any adjustment. */
interface Want {
  readonly name: string;
  readonly adjustment: number;
  readonly weight: number;
  readonly legal: readonly number[];
  readonly suitable: readonly number[];
}

interface Slot {
  readonly rolled: AbilityRolls;
  readonly throws: readonly Throw[];
}

export interface RolledScores {
  readonly rolled: AbilityRolls;
  readonly placement: Placement;
  readonly slots: readonly Slot[];
  readonly wants: readonly Want[];
}

/** The abilities that matter, the chief first. Every class has its first before any has its second. */
export function prioritiesOf(draft: Draft): string[] {
  const lists = draft.classScopes.map((scope) => wordsIn(scope, STEERING.priorities).map(valueName));
  return [...new Set([...lists.flatMap((list) => list.slice(0, 1)), ...lists.flat()])];
}

const legalRolls = remembered<number[]>();

function wantsOf(draft: Draft, method: AbilityMethod): Want[] {
  const { ruleset, scope } = draft;
  const [low, high] = range(method.dice);
  if (high - low > WIDEST_RANGE) {
    throw new Fault(
      "limit",
      `ability_dice runs from ${low} to ${high}; expected at most ${WIDEST_RANGE} between them`,
      {
        place: readerOf(scope).placeOf("ability_dice"),
        hint: "Use fewer or smaller dice.",
      },
    );
  }
  const all = Array.from({ length: high - low + 1 }, (_, at) => low + at);
  const priorities = prioritiesOf(draft);
  const leastFor = (name: string): number[] =>
    draft.classScopes.map((each) => {
      const place = wordsIn(each, STEERING.priorities).map(valueName).indexOf(name);
      return Number(wordsIn(each, STEERING.leastScores)[place] ?? numberIn(each, STEERING.leastScore) ?? low);
    });
  return method.names.map((name) => {
    const adjustment = numberIn(scope, FAMILY.adjust + name) ?? 0;
    if (draft.isFixed(name)) return { name, adjustment, weight: 0, legal: all, suitable: all };
    const facts = factsBehind(draft, name).map((fact) => draft.text(fact));
    const legal = legalRolls(ruleset, [name, adjustment, low, high, ...facts].join("\n"), () => {
      const breaks = trialOf(draft, [name]);
      return all.filter((roll) => breaks({ [name]: roll + adjustment }).length === 0);
    });
    if (legal.length === 0) throw noScores(draft, trialOf(draft, [name])({ [name]: high + adjustment }));
    const least = Math.min(Math.max(...leastFor(name)) - adjustment, Math.max(...legal));
    const place = priorities.indexOf(name);
    const weight = place < 0 ? 1 : 1 + 6 / (place + 1);
    return { name, adjustment, weight, legal, suitable: legal.filter((roll) => roll >= least) };
  });
}

const factLists = remembered<string[]>();

/** All that the requirements on an ability depend on. */
function factsBehind({ ruleset }: Draft, name: string): string[] {
  return factLists(ruleset, name, () => {
    const names = concerning(ruleset, [name]).requirements.flatMap((each) => [...namesBehind(ruleset, each)]);
    return [...new Set([CLASS, LEVEL, ...names])];
  });
}

function noScores(draft: Draft, unmet: readonly Unmet[]): Fault {
  const what = `the dice give no scores that suit this ${careerText(draft.tracks)}`;
  return refusal(what, unmet, "Set the scores that it needs with --set, or ask for another class.");
}

function joined({ names, swaps, groupSize, potentialDice }: AbilityMethod, slots: readonly Slot[]): AbilityRolls {
  const rolls = slots.flatMap(({ rolled }) => rolled.rolls);
  const potentials =
    potentialDice && groupSize === 1 ? slots.flatMap(({ rolled }) => rolled.potentials ?? []) : undefined;
  return { names, swaps, groupSize, rolls, potentials };
}

function finalScores(draft: Draft, wants: readonly Want[], scores: readonly number[]): Record<string, number> {
  const all = wants.map(({ name, adjustment }, at): [string, number] => [name, (scores[at] ?? 0) + adjustment]);
  return Object.fromEntries(all.filter(([name]) => !draft.isFixed(name)));
}

/** Rolls by the campaign's method until the scores, at their best placing, are legal and suit the class. */
export function rollScores(draft: Draft): RolledScores {
  const method = abilityMethod(readerOf(draft.scope));
  const { names, spares, groupSize } = method;
  const wants = wantsOf(draft, method);
  const { roller, take } = watchedDice(draft.seedFor("abilities"));
  const single = { ...method, names: names.slice(0, 1), spares: 0 };
  const rollSlot = (wanted?: readonly number[]): Slot => {
    for (let tries = 1; ; tries++) {
      const slot = { rolled: rollAbilities(single, roller), throws: take() };
      const score = slot.rolled.rolls.reduce((a, b) => a + b, 0);
      if (!wanted || wanted.includes(score) || tries >= MOST_REROLLS) return slot;
    }
  };
  const inOrder = names.map((_, at) => Array.from({ length: groupSize }, (_, die) => at * groupSize + die));
  const breaks = trialOf(draft, names);
  let unmet: Unmet[] = [];
  for (let set = 0; set < MOST_SETS; set++) {
    const wanted = wants.map((want) => (set < FUSSY_SETS ? want.suitable : want.legal));
    const misses = (scores: readonly number[]): number =>
      scores.filter((score, at) => !wanted[at]?.includes(score)).length;
    const worth = (scores: readonly number[]): number =>
      scores.reduce((total, score, at) => total + score * (wants[at]?.weight ?? 0), 0) - 1000 * misses(scores);
    const slots = Array.from({ length: names.length + spares }, (_, at) =>
      rollSlot(set < WHOLE_SETS ? undefined : wanted[at]),
    );
    const rolled = joined(method, slots);
    for (const placement of [bestPlacement(rolled, worth), inOrder]) {
      const scores = scoresOf(rolled, placement);
      if (misses(scores) > 0) continue;
      unmet = breaks(finalScores(draft, wants, scores));
      if (unmet.length === 0) return { rolled, placement, slots, wants };
    }
  }
  throw noScores(draft, unmet);
}

function recordRolls(draft: Draft, { rolled, slots }: RolledScores, placement: Placement): void {
  const { names, rolls, groupSize } = rolled;
  const placed = (at: number): string | undefined => names[placement.findIndex((group) => group.includes(at))];
  const labelOf = (name: string): string => draft.ruleset.values.get(name)?.label ?? name;
  if (groupSize > 1) {
    const dice = `${groupSize}${slots[0]?.throws[0]?.dice.replace(/^1/, "")}`;
    for (const [at, result] of scoresOf(rolled, placement).entries()) {
      const faces = (placement[at] ?? []).map((die) => rolls[die] ?? 0);
      if (!draft.isFixed(names[at] ?? "")) draft.record(labelOf(names[at] ?? ""), { dice, faces, result });
    }
    return;
  }
  for (const [at, { throws }] of slots.entries()) {
    const name = placed(at);
    const label = name && !draft.isFixed(name) ? labelOf(name) : undefined;
    for (const [place, thrown] of throws.toSorted((a, b) => a.result - b.result).entries())
      draft.record(label ? (place > 0 ? `${label} potential` : label) : "Roll not used", thrown);
  }
}

/** Writes the scores and their potentials, as the player placed the rolls or else at their best. */
export function placeScores(draft: Draft, scores: RolledScores, own?: Placement): void {
  const { rolled, wants } = scores;
  const placement = own ?? scores.placement;
  if (!isAllowed(rolled, placement)) {
    throw new Fault("illegal-character", "the campaign's method does not allow the rolls to be placed like this", {
      hint: "Give every ability a roll, use none twice, and make no more exchanges than the rules allow.",
    });
  }
  const final = finalScores(draft, wants, scoresOf(rolled, placement));
  const unmet = own ? trialOf(draft, rolled.names)(final) : [];
  if (unmet.length > 0) throw refusal("the rolls cannot be placed like this", unmet, "Place them another way.");
  for (const [at, { name, adjustment }] of wants.entries()) {
    draft.put(name, final[name] ?? "");
    const potential = rolled.potentials?.[placement[at]?.[0] ?? -1];
    if (potential !== undefined && draft.ruleset.values.has(potentialOf(name)))
      draft.put(potentialOf(name), Math.max(potential + adjustment, numberIn(draft.scope, name) ?? 0));
  }
  recordRolls(draft, scores, placement);
}
