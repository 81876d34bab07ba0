import fc from "fast-check";

// Generated formulas, each beside its meaning: the chance of every result, found by listing every way for the dice to
// fall. The meaning shares no code with the engine. Chances are floating point, so that open-ended dice can be
// followed until what is left is too small to matter.

export type Chances = Map<number, number>;

export interface Sample {
  readonly text: string;
  /** The chances, given the result of the named roll `fate`. */
  readonly under: (fate: number) => Chances;
  /** It may roll any number of dice. */
  readonly isEndless?: boolean;
}

/** The rule that the samples are worked out under. */
export const FRONT_MATTER = `
inputs:
  target: { default: 2 }
rolls:
  fate: d3
define:
  success: if(d3 >= target, 1, 0)
  fated: if(d3 > fate, 2, 0)`;

export const BODY = `
<!-- table: results -->
| Roll | Hits |
| --- | --- |
| 1 or less | 0 |
| 2–4 | 1 |
| 5+ | 3 |
`;

/** Thrown for a sample that is too large to list, or that the engine rightly refuses. */
export class Unfit extends Error {}

const MOST_WAYS = 40_000;
const NEGLIGIBLE = 1e-14;

const certain = (result: number): Chances => new Map([[result + 0, 1]]);
const die = (sides: number): Chances => new Map(Array.from({ length: sides }, (_, at) => [at + 1, 1 / sides]));
const total = (hand: number[]): number => hand.reduce((a, b) => a + b, 0);

export function andThen(first: Chances, next: (result: number) => Chances): Chances {
  const all: Chances = new Map();
  for (const [result, chance] of first)
    for (const [last, own] of next(result)) all.set(last, (all.get(last) ?? 0) + chance * own);
  return all;
}

function together(all: Chances[], result: (hand: number[]) => number, hand: number[] = []): Chances {
  if (all.reduce((ways, { size }) => ways * size, 1) > MOST_WAYS) throw new Unfit();
  const [first, ...rest] = all;
  return first ? andThen(first, (face) => together(rest, result, [...hand, face])) : certain(result(hand));
}

function rerolled(each: Chances, upTo: number): Chances {
  const standing = [...each].filter(([result]) => result > upTo);
  const share = total(standing.map(([, chance]) => chance));
  if (share < 0.05) throw new Unfit();
  return new Map(standing.map(([result, chance]) => [result, chance / share]));
}

function openEnded(each: Chances): Chances {
  const most = Math.max(...each.keys());
  const again = each.get(most) as number;
  if (again > 0.55 || most <= 0) throw new Unfit();
  const from = (chance: number): Chances => {
    const further = chance < NEGLIGIBLE ? certain(0) : from(chance * again);
    return andThen(each, (result) =>
      result === most ? together([further], ([more]) => most + more) : certain(result),
    );
  };
  return from(1);
}

const sample = (text: string, under: Sample["under"]): Sample => ({ text, under });
const passes = (target: number): Chances => together([die(3)], ([face]) => Number(face >= target));

const LEAVES: Sample[] = [
  sample("d2", () => die(2)),
  sample("d3", () => die(3)),
  sample("d4", () => die(4)),
  sample("2", () => certain(2)),
  sample("fate", certain),
  sample("success", () => passes(2)),
  sample("fated", (fate) => together([die(3)], ([face]) => (face > fate ? 2 : 0))),
  sample("given(success, target = 3)", () => passes(3)),
  sample("sum(each(success, target = 2..3))", () => together([passes(2), passes(3)], total)),
  sample("dice(d2, 2)", () => andThen(die(2), (count) => together(Array(count).fill(die(2)), total))),
];

type Step = [text: (a: string, b: string) => string, meaning: (a: Chances, b: Chances) => Chances, isEndless?: boolean];

const sorted = (hand: number[]): number[] => hand.toSorted((x, y) => x - y);

// The second operand is rolled afresh through repeat(1, …), since a named value that is read twice is worked out once.
const PLAIN: Step[] = [
  [(a, b) => `(${a} + repeat(1, ${b}))`, (a, b) => together([a, b], total)],
  [(a) => `(3 - ${a})`, (a) => together([a], ([x]) => 3 - x)],
  [(a) => `(${a} * 2)`, (a) => together([a], ([x]) => x * 2)],
  [(a) => `(${a} * d2)`, (a) => together([a, die(2)], ([x, y]) => x * y)],
  [(a, b) => `max(${a}, repeat(1, ${b}))`, (a, b) => together([a, b], (hand) => Math.max(...hand))],
  [(a) => `max(${a}, 2)`, (a) => together([a], ([x]) => Math.max(x, 2))],
  [(a) => `min(${a}, 20)`, (a) => together([a], ([x]) => Math.min(x, 20))],
  [(a) => `floor(${a} / 2)`, (a) => together([a], ([x]) => Math.floor(x / 2))],
  [(a) => `clamp(${a}, 1, 11)`, (a) => together([a], ([x]) => Math.min(Math.max(x, 1), 11))],
  [(a) => `mod(${a}, 2)`, (a) => together([a], ([x]) => Math.abs(x % 2))],
  [(a) => `results[${a}]`, (a) => together([a], ([x]) => (x <= 1 ? 0 : x <= 4 ? 1 : 3))],
  [(a) => `if(${a} >= 2, 1, 0)`, (a) => together([a], ([x]) => Number(x >= 2))],
  [(a) => `if(${a} == 13, 1, 0)`, (a) => together([a], ([x]) => Number(x === 13))],
  [(a, b) => `if(${a} > 1, repeat(1, ${b}), -1)`, (a, b) => andThen(a, (x) => (x > 1 ? b : certain(-1)))],
  [(a) => `roll(${a})`, (a) => a],
];

const ROLLING: Step[] = [
  [(a) => `repeat(3, ${a})`, (a) => together([a, a, a], total)],
  [(a) => `repeat(d2, ${a})`, (a) => andThen(die(2), (count) => together(Array(count).fill(a), total))],
  [(a) => `highest(1, 2, ${a})`, (a) => together([a, a], (hand) => Math.max(...hand))],
  [(a) => `highest(2, 3, ${a})`, (a) => together([a, a, a], (hand) => total(sorted(hand).slice(1)))],
  [(a) => `lowest(2, 3, ${a})`, (a) => together([a, a, a], (hand) => total(sorted(hand).slice(0, 2)))],
  [(a) => `reroll_once(${a}, 1)`, (a) => together([a, a], ([x, y]) => (x <= 1 ? y : x))],
  [(a) => `reroll(${a}, 1)`, (a) => rerolled(a, 1), true],
];

const ENDS: Step[] = [
  [(a) => `minimum(${a})`, (a) => certain(Math.min(...a.keys()))],
  [(a) => `maximum(${a})`, (a) => certain(Math.max(...a.keys()))],
];

const OPEN: Step = [(a) => `open_ended(${a})`, openEnded, true];

function grown(steps: Step[], first: fc.Arbitrary<Sample>, second = first): fc.Arbitrary<Sample> {
  return fc.tuple(fc.constantFrom(...steps), first, second).map(([[text, meaning, isEndless], a, b]) => ({
    text: text(a.text, b.text),
    under: (fate) => meaning(a.under(fate), meaning.length > 1 ? b.under(fate) : certain(0)),
    isEndless: isEndless || a.isEndless || (meaning.length > 1 && b.isEndless),
  }));
}

const leaves = fc.constantFrom(...LEAVES);
const inner = fc.oneof(leaves, grown(PLAIN, leaves), grown(PLAIN, grown([...PLAIN, ...ROLLING], leaves), leaves));
const outer = grown([...ROLLING, ...ROLLING, ...ENDS], inner);
const open = grown([OPEN], fc.oneof(leaves, grown(PLAIN, leaves)));
const overOpen = grown([...PLAIN, ...ROLLING], open, fc.oneof(leaves, open));

export const FINITE = fc.oneof(outer, grown([...PLAIN, ...ROLLING], outer, leaves));
export const OPEN_ENDED = fc.oneof(open, overOpen, grown(PLAIN, overOpen, leaves));

/** Seeded samples that can be listed, each with its chances. */
export function listed(samples: fc.Arbitrary<Sample>, numRuns: number): (Sample & { chances: Chances })[] {
  return fc.sample(samples, { seed: 12, numRuns, unbiased: true }).flatMap((each) => {
    try {
      return [{ ...each, chances: andThen(die(3), each.under) }];
    } catch (error) {
      if (error instanceof Unfit) return [];
      throw error;
    }
  });
}
