import { tidy } from "../../../engine/dice/describe.ts";
import type { Chart } from "../../../markdown/nodes.ts";

export interface Scale {
  readonly low: number;
  readonly high: number;
  readonly ticks: readonly number[];
}

const MOST_STEPS = 6;

/** 1, 2, 5, 10, 20, 50…, from the power of ten at or below `from`. */
function* roundSteps(from: number): Generator<number, never> {
  for (let power = Math.floor(Math.log10(from)); ; power++) {
    for (const digit of [1, 2, 5]) yield tidy(digit * 10 ** power);
  }
}

export function valuesOf({ series }: Chart): number[] {
  return series.flatMap(({ values }) => values.filter((value) => value !== null));
}

/** The least and the greatest, with zero always between them, so that lengths can be compared. */
export function extentOf(values: readonly number[]): [number, number] {
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const high = values.reduce((most, value) => Math.max(most, value), 0);
  return [tidy(low), low === high ? 1 : tidy(high)];
}

export function scaleOf(values: readonly number[]): Scale {
  const [least, most] = extentOf(values);
  const steps = roundSteps((most - least) / MOST_STEPS);
  for (;;) {
    const step = steps.next().value;
    const [first, last] = [Math.floor(tidy(least / step)), Math.ceil(tidy(most / step))];
    if (last - first > MOST_STEPS) continue;
    const ticks = Array.from({ length: last - first + 1 }, (_, at) => tidy((first + at) * step));
    return { low: tidy(first * step), high: tidy(last * step), ticks };
  }
}

/** The number that a label such as `+2`, `−1` or `12,000` stands for, or NaN. */
export function numberOf(label: string): number {
  return /^[+−-]?\d[\d,]*(\.\d+)?$/.test(label) ? Number(label.replace("−", "-").replaceAll(",", "")) : Number.NaN;
}

/**
 * Which of the labels to print, when only one in every `crowding` places has room. Round numbers are preferred.
 * `places` says where each label stands, counted in the smallest gap between two.
 */
export function thinned(labels: readonly string[], places: readonly number[], crowding: number): number[] {
  const all = labels.map((_, at) => at);
  if (crowding <= 1) return all;
  const numbers = labels.map(numberOf);
  const place = (at: number): number => places[at] ?? 0;
  const gap = Math.abs(((numbers[1] ?? 0) - (numbers[0] ?? 0)) / place(1));
  const steps = roundSteps(1);
  let every = 1;
  while (every < crowding) every = steps.next().value;
  const round = all.filter((at) => tidy((numbers[at] ?? 0) / (gap * every)) % 1 === 0);
  const isEven = all.every((at) => tidy(Math.abs((numbers[at] ?? 0) - (numbers[0] ?? 0))) === tidy(gap * place(at)));
  const wanted = isEven && round.length > 1 ? [0, ...round] : all.filter((at) => place(at) % every === 0);
  // From the right, so that the first label gives way to a round one beside it.
  return wanted.reduceRight<number[]>(
    (kept, at) => (kept[0] === undefined || place(kept[0]) - place(at) >= crowding ? [at].concat(kept) : kept),
    [],
  );
}
