import { counted } from "../../diagnostics/words.ts";

/** What was rolled for abilities, and how freely it may be placed. */
export interface AbilityRolls {
  readonly names: readonly string[];
  /** One roll for each name, in order, and then the spares. Where dice are pooled, each die. */
  readonly rolls: readonly number[];
  /** The potential that goes with each roll. */
  readonly potentials?: readonly number[];
  /** How many pairs may be exchanged: Infinity when the order is free. */
  readonly swaps: number;
  /** How many pooled dice make a score; 1 when they are not pooled. */
  readonly groupSize: number;
}

/** For each name in turn, which of the rolls make its score. */
export type Placement = readonly (readonly number[])[];

export function scoresOf({ rolls }: AbilityRolls, placement: Placement): number[] {
  return placement.map((group) => group.reduce((total, at) => total + (rolls[at] ?? 0), 0));
}

/** The exchanges that a placement takes. A spare goes where it likes, so only rolls that left their own place count. */
function swapsIn(placement: Placement): number {
  const from = placement.map(([at]) => at as number);
  const seen = new Set<number>();
  let swaps = 0;
  from.forEach((_, start) => {
    for (let at = start; at < from.length && !seen.has(at); at = from[at] as number) {
      seen.add(at);
      // Each move is one exchange, but for the last of a ring, which the others have already made.
      if (from[at] !== start && (from[at] as number) < from.length) swaps++;
    }
  });
  return swaps;
}

/** Whether the method allows this use of the rolls. */
export function isAllowed({ names, rolls, swaps, groupSize }: AbilityRolls, placement: Placement): boolean {
  const used = placement.flat();
  const whole = placement.length === names.length && placement.every((group) => group.length === groupSize);
  const real = used.every((at) => rolls[at] !== undefined) && new Set(used).size === used.length;
  return whole && real && (swaps === Infinity || swapsIn(placement) <= swaps);
}

function* groupsOf(free: readonly number[], size: number, total: number, rolled: AbilityRolls): Generator<number[]> {
  if (size === 0) {
    if (total === 0) yield [];
    return;
  }
  // Pooled dice that show the same face are alike, so one of each is enough to try.
  const tried = new Set<number>();
  for (const [index, at] of free.entries()) {
    const roll = rolled.rolls[at] as number;
    if (roll > total || (rolled.swaps === Infinity && tried.has(roll))) continue;
    tried.add(roll);
    for (const rest of groupsOf(free.slice(index + 1), size - 1, total - roll, rolled)) yield [at, ...rest];
  }
}

/** A way to place the rolls that gives these scores, if the method has one. */
export function placementFor(rolled: AbilityRolls, scores: readonly number[]): Placement | undefined {
  const byRoll = [...rolled.rolls.keys()].sort((a, b) => (rolled.rolls[a] as number) - (rolled.rolls[b] as number));
  const extend = (placed: number[][], free: readonly number[]): Placement | undefined => {
    const score = scores[placed.length];
    if (score === undefined) return isAllowed(rolled, placed) ? placed : undefined;
    for (const group of groupsOf(free, rolled.groupSize, score, rolled)) {
      const found = extend(
        [...placed, group],
        free.filter((at) => !group.includes(at)),
      );
      if (found) return found;
    }
    return undefined;
  };
  return extend([], byRoll);
}

/** Why these scores, in the order of the names, cannot come from the rolls; undefined when they can. */
export function placementFault(rolled: AbilityRolls, scores: readonly number[]): string | undefined {
  if (placementFor(rolled, scores)) return undefined;
  if (!placementFor({ ...rolled, swaps: Infinity }, scores)) {
    return rolled.groupSize > 1
      ? `the dice cannot be put into groups of ${rolled.groupSize} that make these scores, with each die used once`
      : "these scores are not the ones that were rolled";
  }
  return rolled.swaps === 0
    ? "a score has been moved from the ability that it was rolled for"
    : `this order takes more than ${counted(rolled.swaps, "exchange")}`;
}

/** The spares put in place of the rolls that they do most for. */
function* withSpares(order: readonly number[], spares: readonly number[]): Generator<readonly number[]> {
  const [spare, ...rest] = spares;
  if (spare === undefined) return yield order;
  yield* withSpares(order, rest);
  for (const [place, at] of order.entries()) if (at < order.length) yield* withSpares(order.with(place, spare), rest);
}

function ordersWithin(swaps: number, start: readonly number[]): (readonly number[])[] {
  const found = new Map([[start.join(), start]]);
  for (let made = 0; made < Math.min(swaps, start.length); made++) {
    for (const order of [...found.values()]) {
      order.forEach((a, first) => {
        for (let second = first + 1; second < order.length; second++) {
          const swapped = order.with(first, order[second] as number).with(second, a);
          found.set(swapped.join(), swapped);
        }
      });
    }
  }
  return [...found.values()];
}

/** The highest rolls, grouped from the top, and then improved by exchanging any two while that helps. */
function bestFreePlacement(rolled: AbilityRolls, worth: (placement: Placement) => number): Placement {
  const { names, rolls, groupSize } = rolled;
  const grouped = (order: readonly number[]): Placement =>
    names.map((_, at) => order.slice(at * groupSize, (at + 1) * groupSize));
  let best: readonly number[] = [...rolls.keys()].sort((a, b) => (rolls[b] as number) - (rolls[a] as number));
  for (;;) {
    const next = mostWorth(ordersWithin(1, best), (order) => worth(grouped(order)));
    if (next === best) return grouped(best);
    best = next;
  }
}

/** The first of the best, so that nothing is moved for no gain. */
function mostWorth<T>(candidates: Iterable<T>, worth: (candidate: T) => number): T {
  let best: { candidate: T; worth: number } | undefined;
  for (const candidate of candidates) {
    const own = worth(candidate);
    if (!best || own > best.worth) best = { candidate, worth: own };
  }
  return best?.candidate as T;
}

/** The allowed placement whose scores are worth most to the player. */
export function bestPlacement(rolled: AbilityRolls, worthOf: (scores: readonly number[]) => number): Placement {
  const worth = (placement: Placement): number => worthOf(scoresOf(rolled, placement));
  if (rolled.swaps === Infinity) return bestFreePlacement(rolled, worth);
  const all = [...rolled.rolls.keys()];
  const orders = ordersWithin(rolled.swaps, all.slice(0, rolled.names.length));
  const placements = orders.flatMap((order) => [...withSpares(order, all.slice(rolled.names.length))]);
  return mostWorth(
    placements.map((order) => order.map((at) => [at])),
    worth,
  );
}
