import { Fault, type Report } from "../../../diagnostics/report.ts";
import { Scope } from "../../character/scope.ts";
import { depthRemark, withDepth } from "../../dice/cut-off.ts";
import { FormulaChecker } from "../../formula/check.ts";
import { evaluate } from "../../formula/evaluate.ts";
import { labelOf, valueName } from "../../formula/names.ts";
import { showAs } from "../../formula/show.ts";
import type { Formula } from "../../formula/syntax.ts";
import { AT_FAULT, isBlank, isList, type Value } from "../../formula/value.ts";
import type { Axis, OddsFence, OddsSeries } from "../../ruleset/exhibits.ts";
import { formatOf } from "../../ruleset/formats.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";
import { formulaOf, vocabularyOf } from "../../ruleset/vocabulary.ts";
import type { Expression } from "../../ruleset/written.ts";
import { blankFault, IN_A_FENCE } from "../blanks.ts";
import { readGiven } from "../given.ts";
import type { Variants } from "../variants.ts";
import { AlreadyReported, type Chances, chancesOf } from "./ask.ts";

const MOST_CASES = 10_000;

/** Values set along a fence's axes. */
export type Case = readonly (readonly [name: string, value: Value])[];

export interface Series {
  readonly label: string;
  readonly chances: (at: Case) => Chances;
}

/** An odds fence with its formulas checked, ready to be asked. */
export interface Question {
  /** The character that `given` describes. */
  readonly scope: Scope;
  readonly series: readonly Series[];
  /** Every combination of the items of these axes. */
  readonly cases: (axes: readonly Axis[]) => Case[];
  /** What to call a case: the formula's value there, or else the case's own item. */
  readonly labelAt: (at: Case, label: Expression | undefined) => string;
}

function axesOf({ over, across, forEach }: OddsFence): Axis[] {
  return [...(over ? [over] : []), ...(across ? [across] : []), ...forEach];
}

/** Checks formulas that see the names of a fence's axes. */
function checkAlong(ruleset: Ruleset, fence: OddsFence, expressions: readonly Expression[], report: Report): Formula[] {
  const all = [...fence.series.map(({ expression }) => expression), fence.heading ?? [], fence.rowLabel ?? []].flat();
  const users = all.flatMap((expression) => ("formula" in expression ? expression.formula : []));
  const checker = axesOf(fence).reduce(
    (outer, { name, items }) =>
      outer.overItems(
        { name: valueName(name.text), value: formulaOf(ruleset, items, report), place: name.place },
        users,
      ),
    new FormulaChecker(vocabularyOf(ruleset), report),
  );
  return expressions.map((expression) => {
    const formula = formulaOf(ruleset, expression, report);
    checker.typeOf(formula);
    return formula;
  });
}

/** Where a rule is turned off, its own names go with it; the other formulas may still be given them. */
function within(ruleset: Ruleset, base: Ruleset, fence: OddsFence): OddsFence {
  const stays = ({ name }: Pick<Axis, "name">): boolean =>
    ruleset.values.has(valueName(name.text)) || !base.values.has(valueName(name.text));
  const kept = (axis: Axis | undefined): Axis | undefined => (axis && stays(axis) ? axis : undefined);
  return {
    ...fence,
    given: fence.given.filter(stays),
    over: kept(fence.over),
    across: kept(fence.across),
    forEach: fence.forEach.filter(stays),
  };
}

function readSeries(
  base: Ruleset,
  fence: OddsFence,
  series: OddsSeries,
  variants: Variants,
  report: Report,
): Series | undefined {
  const { expression, label } = series;
  const ruleset = variants.byIds(base, series.with, series.without, report);
  if (!ruleset) return undefined;
  const own = within(ruleset, base, fence);
  const [formula] = checkAlong(ruleset, own, [expression], report);
  const bindings = readGiven(ruleset, [...own.given, ...series.given], report);
  if (!formula || !bindings) return undefined;
  const scope = Scope.assuming(ruleset, bindings);
  // An option of one ruleset is found again in another by its name.
  const portable = (value: Value): Value => (typeof value === "object" && "choice" in value ? value.name : value);
  return {
    label: label ?? ruleset.values.get(valueName(expression.text))?.label ?? labelOf(expression.text),
    chances: (at) =>
      chancesOf(
        scope.with(new Map(at.map(([name, value]) => [name, ruleset === base ? value : portable(value)]))),
        formula,
        expression.text,
        IN_A_FENCE,
      ),
  };
}

/** Undefined when the fence is at fault, which is reported. */
export function readQuestion(
  ruleset: Ruleset,
  fence: OddsFence,
  variants: Variants,
  report: Report,
): Question | undefined {
  const known = fence.given.filter(({ name }) => ruleset.values.has(valueName(name.text)));
  const read = report.unlessFailing((own) => {
    checkAlong(ruleset, fence, [fence.heading ?? [], fence.rowLabel ?? []].flat(), own);
    return {
      bindings: readGiven(ruleset, known, own),
      series: fence.series.flatMap((series) => readSeries(ruleset, fence, series, variants, own) ?? []),
    };
  });
  if (!read) return undefined;
  const scope = Scope.assuming(ruleset, read.bindings);
  const valueAt = (expression: Expression, at: Case): Value => {
    const value = evaluate(formulaOf(ruleset, expression, report), scope.with(new Map(at)));
    if (!isBlank(value) || value.why === "none") return value;
    throw value === AT_FAULT ? new AlreadyReported() : blankFault(expression.text, value, IN_A_FENCE, expression.place);
  };
  const cases = (axes: readonly Axis[]): Case[] =>
    axes.reduce<Case[]>(
      (before, { name, items }) => {
        const next = before.flatMap((at) =>
          ([valueAt(items, at)].find(isList) ?? []).map((item): Case => [...at, [valueName(name.text), item]]),
        );
        if (next.length <= MOST_CASES) return next;
        throw new Fault("limit", `this fence has more than ${MOST_CASES} cases`, {
          place: items.place,
          hint: "Use shorter lists.",
        });
      },
      [[]],
    );
  const labelled = (label: Expression, at: Case): string => {
    const { value, depth } = withDepth(() => valueAt(label, at));
    return showAs(value, formatOf(ruleset, label)) + depthRemark(depth);
  };
  const labelAt = (at: Case, label: Expression | undefined): string => {
    const [name = "", item = ""] = at.at(-1) ?? [];
    return label ? labelled(label, at) : showAs(item, ruleset.values.get(name)?.format);
  };
  const spread = (series: Series): Series[] =>
    cases(fence.across ? [fence.across] : []).map((column) => ({
      label:
        column.length === 0
          ? series.label
          : [...(read.series.length > 1 ? [series.label] : []), labelAt(column, fence.heading)].join(", "),
      chances: (at) => series.chances([...at, ...column]),
    }));
  return { scope, series: read.series.flatMap(spread), cases, labelAt };
}
