import { combined } from "../character/combine.ts";
import { readerOf } from "../character/reader.ts";
import type { Scope } from "../character/scope.ts";
import { describeDice } from "../dice/describe.ts";
import { range } from "../dice/dice.ts";
import type { Picked } from "../formula/value.ts";
import { gainLevel, hitPointDice, type LevelStep, rollLevels } from "../procedures/hit-points.ts";
import { hitPointLabel, poolsOf, replayHitPoints } from "../procedures/recorded-hit-points.ts";
import { KNOWN } from "../ruleset/known-names.ts";
import { LEVEL } from "../ruleset/ruleset.ts";
import { watchedDice } from "./chance.ts";
import type { Draft } from "./draft.ts";
import { given, numberIn } from "./steering.ts";

const MOST_HP = 100_000;

/** The hit points that each class has rolled, in the order of the classes. */
export type Totals = number[];

/** The one that the sheet has a box for. */
export function poolOf(draft: Draft): string {
  return poolsOf(draft.ruleset).find((name) => draft.field(name)) ?? KNOWN.hp;
}

function combinedTotal(draft: Draft, totals: Totals): number {
  return Number(combined(draft.ruleset.values.get(KNOWN.classHp)?.combine ?? "sum", totals));
}

/** What the box comes to when the classes have rolled this much, since a rule may add to it. */
function poolFor(draft: Draft, total: number): number {
  const scope = given(draft.scopeWithout(poolsOf(draft.ruleset).filter((name) => !draft.isFixed(name))), {
    [KNOWN.classHp]: total,
  });
  return readerOf(scope.rolling(draft.diceFor("pool"))).number(poolOf(draft));
}

export function poolNow(draft: Draft, totals: Totals): number {
  return poolFor(draft, combinedTotal(draft, totals));
}

function keptName({ ruleset }: Draft, option: Picked | undefined): string {
  return ruleset.values.get(KNOWN.keptHp)?.per?.inputs.get(option?.name ?? "") ?? "";
}

/** Writes each class's own total, where there are several classes and it is known or was written before. */
export function keepTotals(draft: Draft, totals: Totals, known: boolean): void {
  for (const [at, track] of draft.tracks.entries()) {
    const name = keptName(draft, track.class);
    if (!name || !(draft.text(name) || (known && draft.tracks.length > 1))) continue;
    if (draft.field(name)) draft.change(name, totals[at] ?? 0, `Hit points as ${track.class.name}`);
    else draft.put(name, totals[at] ?? 0);
  }
}

/** Works back from the sheet to each class's total. `known` is false when they only add up to the right sum. */
export function totalsOnSheet(draft: Draft): { totals: Totals; known: boolean } {
  const kept = draft.tracks.map((track) => numberIn(draft.scope, keptName(draft, track.class)));
  const typed = draft.text(poolOf(draft)) ? numberIn(draft.scope, poolOf(draft)) : undefined;
  if (kept.every((total) => total !== undefined) && (kept.length > 1 || typed === undefined))
    return { totals: kept, known: true };
  let [low, high] = [0, MOST_HP];
  while (typed !== undefined && low < high) {
    const middle = Math.floor((low + high) / 2);
    if (poolFor(draft, middle) >= typed) high = middle;
    else low = middle + 1;
  }
  if (typed !== undefined && kept.length === 1) return { totals: [high], known: true };
  if (typed !== undefined && combinedTotal(draft, [1, 1]) === 2) {
    const rest =
      high -
      combinedTotal(
        draft,
        kept.map((total) => total ?? 0),
      );
    return { totals: kept.map((total, at) => total ?? (at === kept.indexOf(undefined) ? rest : 0)), known: false };
  }
  draft.changes.push("The sheet does not give the hit points of every class so far, so those were rolled afresh.");
  const totals = draft.scope.everyTrack.map((scope, at) => {
    const rolled = kept[at] ?? rollLevels(readerOf(scope), draft.diceFor(`earlier hit points ${at}`)).at(-1)?.hp ?? 0;
    return Math.min(rolled, high);
  });
  // The best class is the one whose total is on the sheet.
  const best = totals.indexOf(Math.max(...totals));
  return { totals: typed === undefined ? totals : totals.with(best, high), known: true };
}

/** A score that rises brings its hit points for every level so far. */
export function allowForScores(draft: Draft, totals: Totals, before: Scope, after: Scope): void {
  if (numberIn(before, KNOWN.conHpBonus) === numberIn(after, KNOWN.conHpBonus)) return;
  const most = (scope: Scope | undefined): number => (scope ? range(hitPointDice(readerOf(scope)))[1] : 0);
  // A roll that was raised to the least allowed gains less, which only the faces can tell.
  const [was, now] = [before, after].map((scope) => replayHitPoints(scope, draft.allRolls)?.totals);
  for (const [at, total] of totals.entries())
    totals[at] =
      total + (was && now ? (now[at] ?? 0) - (was[at] ?? 0) : most(after.everyTrack[at]) - most(before.everyTrack[at]));
  draft.changes.push("The new score counts for the hit points of earlier levels too.");
}

export function rollHitPoints(draft: Draft, totals: Totals, at: number, step: LevelStep): void {
  const pool = poolOf(draft);
  if (poolsOf(draft.ruleset).some((name) => draft.isFixed(name)) && draft.tracks.length === 1) {
    totals[at] ??= 0;
    return;
  }
  const { roller, take } = watchedDice(draft.seedFor(`hit points ${at} ${step.level}+${step.extra}`));
  const gain = gainLevel(readerOf(draft.scope.everyTrack[at] ?? draft.scope), step, totals[at] ?? 0, roller);
  totals[at] = gain.hp;
  const asClass = draft.tracks.length > 1 ? draft.tracks[at]?.class.name : undefined;
  const label = hitPointLabel(draft.ruleset.values.get(pool)?.label ?? "", asClass, gain);
  const thrown = { dice: describeDice(gain.dice), faces: take().flatMap(({ faces }) => faces), result: gain.rolled };
  draft.record(label, thrown, numberIn(draft.scope, LEVEL));
}
