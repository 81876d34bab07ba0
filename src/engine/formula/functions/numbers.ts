import { type End, extreme } from "../../dice/dice.ts";
import { arithmetic, compareNumbers, wrongKind } from "../operators.ts";
import { extremeOfTails } from "../tails.ts";
import { ANY, isAmount, NUMBER, type Type, unify } from "../type.ts";
import { fromDice, isDice, isList, isNumeric, isTail, NONE, toDice, type Value } from "../value.ts";
import { type Builtin, builtin } from "./builtin.ts";

/** The type of amounts given one by one or in lists. */
function amountType(args: readonly Type[]): Type | undefined {
  const items = args.map((type) => (type.kind === "list" ? type.of : type));
  if (!items.every((type) => isAmount(type) || type.kind === "any")) return undefined;
  return unify(
    items.reduce((a, b) => unify(a, b) ?? ANY),
    NUMBER,
  );
}

export function extremeOf(end: End, values: readonly Value[]): Value {
  const items = values.some(isList) ? values.flat() : values;
  if (items.length === 0) return NONE;
  if (items.every(isNumeric))
    return items.reduce((a, b) => (compareNumbers(b, a) === (end === "highest" ? 1 : -1) ? b : a));
  if (items.some(isTail)) return extremeOfTails(end, items);
  const parts = items.map((item) => {
    if (isNumeric(item) || isDice(item)) return toDice(item);
    throw wrongKind(item, "a number or dice");
  });
  return fromDice(extreme(end, parts));
}

export function sumOf(values: readonly Value[]): Value {
  return values.reduce<Value>((total, value) => arithmetic("+", total, value), 0);
}

export const NUMBER_FUNCTIONS: Record<string, Builtin> = {
  min: builtin("min(dex_mod, 2)", ["any"], amountType, (...all) => extremeOf("lowest", all), { repeats: true }),
  max: builtin("max(1, level - 1)", ["any"], amountType, (...all) => extremeOf("highest", all), { repeats: true }),
  sum: builtin("sum([1, 2, 3])", ["list"], amountType, sumOf),
  floor: builtin("floor(level / 2)", ["number"], NUMBER, Math.floor, { rises: true }),
  ceil: builtin("ceil(level / 2)", ["number"], NUMBER, (x) => Math.ceil(x) + 0, { rises: true }),
  round: builtin("round(level / 3)", ["number"], NUMBER, (x) => Math.round(x) + 0, { rises: true }),
  abs: builtin("abs(str_mod)", ["exact"], NUMBER, (x) => (compareNumbers(x, 0) < 0 ? arithmetic("-", 0, x) : x)),
  clamp: builtin(
    "clamp(needed, 2, 20)",
    ["number", "number", "number"],
    NUMBER,
    (x, low, high) => Math.min(Math.max(x, low), high),
    { rises: true },
  ),
  mod: builtin("mod(level, 2)", ["number", "number"], NUMBER, (x, y) =>
    arithmetic("-", x, y * Math.floor(arithmetic("/", x, y) as number)),
  ),
};
