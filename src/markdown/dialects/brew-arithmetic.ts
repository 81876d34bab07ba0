import { inLetters, inRoman, inWords } from "../numerals.ts";

type Result = number | string;

const counting =
  (least: number, most: number, write: (number: number) => string) =>
  (number: number): Result =>
    Number.isInteger(number) && number >= least && number <= most ? write(number) : Number.NaN;

function inEachCase(name: string, least: number, most: number, write: (number: number) => string) {
  return {
    [name]: counting(least, most, write),
    [`${name}Upper`]: counting(least, most, (number) => write(number).toUpperCase()),
    [`${name}Lower`]: counting(least, most, (number) => write(number).toLowerCase()),
  };
}

const FUNCTIONS = new Map<string, (first: number, ...others: number[]) => Result>(
  Object.entries({
    round: Math.round,
    floor: Math.floor,
    ceil: Math.ceil,
    abs: Math.abs,
    min: Math.min,
    max: Math.max,
    pow: Math.pow,
    sign: (number: number) => (number < 0 ? "-" : "+"),
    signed: (number: number) => (number < 0 ? `${number}` : `+${number}`),
    ...inEachCase("toRomans", 1, 3999, inRoman),
    ...inEachCase("toChar", 1, 1e9, inLetters),
    ...inEachCase("toWords", 0, 1e14, inWords),
    toWordsCaps: counting(0, 1e14, (number) => inWords(number).replace(/\b[a-z]/g, (first) => first.toUpperCase())),
  }),
);

/**
 * Works out what Homebrewery allows between `$[` and `]`. It is not a formula of ours: it has powers, a name may have
 * spaces in it, and `d6` is a name. Gives nothing if any part is not a number.
 */
export function workOut(typed: string, valueFor: (name: string) => string | undefined): string | undefined {
  const tokens = typed.split(/([-+*/^(),])/).flatMap((token) => token.trim() || []);
  const take = (...signs: string[]): string | undefined =>
    signs.includes(tokens[0] ?? "") ? tokens.shift() : undefined;
  const closed = (result: Result): Result => (take(")") ? result : Number.NaN);

  function atom(): Result {
    if (take("(")) return closed(sum());
    const word = tokens.shift() ?? "";
    if (!take("(")) return Number(/^[\d.]+$/.test(word) ? word : valueFor(word) || Number.NaN);
    const [first, others] = [Number(sum()), [] as number[]];
    while (take(",")) others.push(Number(sum()));
    return closed(
      [first, ...others].some(Number.isNaN) ? Number.NaN : (FUNCTIONS.get(word)?.(first, ...others) ?? Number.NaN),
    );
  }
  function power(): Result {
    const sign = take("-", "+");
    if (sign) return Number(power()) * (sign === "-" ? -1 : 1);
    const base = atom();
    return take("^") ? Number(base) ** Number(power()) : base;
  }
  function product(): Result {
    let result = power();
    for (let sign = take("*", "/"); sign; sign = take("*", "/"))
      result = sign === "*" ? Number(result) * Number(power()) : Number(result) / Number(power());
    return result;
  }
  function sum(): Result {
    let result = product();
    for (let sign = take("+", "-"); sign; sign = take("+", "-"))
      result = Number(result) + Number(product()) * (sign === "-" ? -1 : 1);
    return result;
  }

  const result = sum();
  if (tokens.length > 0) return undefined;
  if (typeof result === "string") return result;
  // Without this, 0.1 + 0.2 would end in a stray 4.
  return Number.isFinite(result) ? String(Number(result.toPrecision(15))) : undefined;
}
