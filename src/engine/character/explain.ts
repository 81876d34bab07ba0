import type { Place } from "../../diagnostics/place.ts";
import type { Environment } from "../formula/environment.ts";
import { evaluate } from "../formula/evaluate.ts";
import { show } from "../formula/show.ts";
import { everyPart, type Formula } from "../formula/syntax.ts";
import { isPicked, type Picked, type Value } from "../formula/value.ts";
import type { Rule } from "../ruleset/rule.ts";
import { CLASS, LEVEL, type NamedValue } from "../ruleset/ruleset.ts";
import { findCell, type Table } from "../ruleset/tables/table.ts";
import type { Scope, Share } from "./scope.ts";

/** A value, where it came from, and the same of each thing that went into it. */
export interface Explanation {
  /** A value's name, a table's cell, or the text of an addition. */
  readonly subject: string;
  readonly value: Value;
  readonly how: "formula" | "addition" | "combined" | "cell" | "parameter" | "set" | "assumed" | "default" | "engine";
  /** The formula as written, or how classes combine. */
  readonly detail?: string;
  readonly rule?: Rule;
  readonly place?: Place;
  readonly option?: Picked;
  /** The rule whose formula this one took the place of. */
  readonly replaces?: Rule;
  readonly parts: readonly Explanation[];
}

function cellOf(
  subject: string,
  table: Table | undefined,
  keys: readonly Value[],
  column: Value | undefined,
  value: Value,
): Explanation {
  const cell = table && findCell(table, keys, column);
  return {
    subject,
    value,
    how: "cell",
    rule: cell?.rule ?? table?.rule,
    place: cell?.place ?? table?.place,
    parts: [],
  };
}

/** The scope, noting each value and cell that is read from it. */
function watching(scope: Scope, seen: Map<string, () => Explanation>, given = ""): Environment {
  const { tables, choices } = scope.ruleset;
  const note = (subject: string, value: Value, explain: () => Explanation): Value => {
    if (!seen.has(subject)) seen.set(subject, () => ({ ...explain(), subject }));
    return value;
  };
  return {
    read: (name) => note(name + given, scope.read(name), () => explainName(scope, name)),
    with: (bindings) =>
      watching(
        scope.with(bindings),
        seen,
        ` (with ${[...bindings].map(([name, value]) => `${name} ${show(value)}`).join(", ")})`,
      ),
    cell(table, keys, column) {
      const value = scope.cell(table, keys, column);
      const subject = `${table}[${keys.map(show).join(", ")}]${column === undefined ? "" : `.${show(column)}`}`;
      return note(subject, value, () => cellOf(subject, tables.get(table), keys, column, value));
    },
    property(option, column) {
      const value = scope.property(option, column);
      const table = isPicked(option) ? choices.get(option.choice)?.table : undefined;
      const subject = `${table?.id}[${show(option)}].${show(column)}`;
      return note(subject, value, () => cellOf(subject, table, [option], column, value));
    },
    options: (choice) => scope.options(choice),
    roll: (dice) => scope.roll(dice),
    unrolled(formula, work) {
      work(watching(scope, seen, given));
      return scope.unrolled(formula, work);
    },
    odds: (work, tailDepth) => scope.odds(work, tailDepth),
  };
}

/** The value of a formula, and an explanation of each thing that it read. */
export function explainFormula(scope: Scope, formula: Formula): Pick<Explanation, "value" | "parts"> {
  const seen = new Map<string, () => Explanation>();
  const value = evaluate(formula, watching(scope, seen));
  let parts: Explanation[] | undefined;
  return {
    value,
    // Values share their parts, so the whole tree can be vast; a reader opens only what it shows.
    get parts() {
      parts ??= [...seen.values()].map((explain) => explain());
      return parts;
    },
  };
}

function explainShare(subject: string, how: "formula" | "addition", { part, scope, option }: Share): Explanation {
  const { text, rule, place, replaces } = part;
  const working = explainFormula(scope, part.formula);
  // A replacement that uses the value's own name holds the earlier formula, which is shown as a step of its own.
  const parts = (): readonly Explanation[] => {
    if (!replaces || !everyPart(part.formula).includes(replaces.formula)) return working.parts;
    const before = explainShare(`${subject.replace(/ before$/, "")} before`, "formula", { part: replaces, scope });
    const shown = new Set(explainFormula(scope, replaces.formula).parts.map((each) => each.subject));
    return [before, ...working.parts.filter((each) => !shown.has(each.subject))];
  };
  return Object.defineProperty(
    { subject, how, value: working.value, detail: text, rule, place, option, replaces: replaces?.rule, parts: [] },
    "parts",
    {
      get: parts,
      enumerable: true,
    },
  );
}

function explainUnchanged(scope: Scope, named: NamedValue): Explanation {
  const { name, kind, base, rule, place, per } = named;
  const { bindings, assuming, tracks } = scope.situation;
  if (base) return explainShare(name, "formula", { part: base, scope });
  // What is added to an input or a parameter has lines of its own, so it is left out of this one.
  const plain =
    name === LEVEL && tracks.length > 0 ? undefined : ((assuming ? named.assume : undefined) ?? named.default);
  const leaf = { subject: name, value: bindings.get(name) ?? plain ?? scope.read(name), parts: [] };
  const option = per && scope.read(per.choice);
  if (per && option && isPicked(option)) return explainName(scope, per.inputs.get(option.name) ?? name);
  if (kind === "parameter") return { ...leaf, how: "parameter", rule, place: named.setAt ?? place };
  if (kind !== "input") {
    const steering = Object.keys(named.procedure?.steeredBy ?? {}).map((used) => explainName(scope, used));
    return { ...leaf, how: "engine", parts: steering };
  }
  if (bindings.has(name) || (name === LEVEL && tracks.length > 0)) return { ...leaf, how: "set" };
  return { ...leaf, how: assuming && named.assume !== undefined ? "assumed" : "default" };
}

/** The value's own formula or the chosen option's, and then what options add. */
function explainOwn(scope: Scope, named: NamedValue): Explanation[] {
  const { replacement, additions } = scope.optionShares(named);
  return [
    replacement ? explainShare(named.name, "formula", replacement) : explainUnchanged(scope, named),
    ...additions.map((share) => explainShare("add", "addition", share)),
  ];
}

function explainName(scope: Scope, name: string): Explanation {
  const named = scope.ruleset.values.get(name);
  const value = scope.read(name);
  const isSet = scope.situation.bindings.has(name) && (named?.kind !== "input" || name === CLASS);
  if (!named || isSet) return { subject: name, value, how: "set", parts: [] };
  const several = named.combine && name !== LEVEL && scope.everyTrack.length > 1;
  const own = several
    ? scope.everyTrack.flatMap((track) =>
        explainOwn(track, named).map((part) => ({ ...part, subject: `${part.subject} as ${show(track.read(CLASS))}` })),
      )
    : explainOwn(scope, named);
  const parts = [...own, ...named.additions.map((part) => explainShare("add", "addition", { part, scope }))];
  const [only] = parts;
  if (only && parts.length === 1) return only;
  return {
    subject: name,
    value,
    how: "combined",
    detail: several ? `the ${named.combine} of its classes` : undefined,
    parts,
  };
}
