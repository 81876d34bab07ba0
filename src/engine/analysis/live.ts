import type { Report } from "../../diagnostics/report.ts";
import type { Scope } from "../character/scope.ts";
import { withDepth } from "../dice/cut-off.ts";
import { evaluate } from "../formula/evaluate.ts";
import type { Format } from "../formula/show.ts";
import type { Formula } from "../formula/syntax.ts";
import { isBlank, type Value } from "../formula/value.ts";
import { formatInWording } from "../ruleset/formats.ts";
import { checked } from "../ruleset/vocabulary.ts";
import type { Expression, Wording } from "../ruleset/written.ts";
import { blankFault, IN_TEXT, type Remedies } from "./blanks.ts";

/** A value for running text. */
export interface Live {
  readonly value: Value;
  readonly format?: Format;
  /** Where open-ended dice were cut off to get it. */
  readonly depth?: number;
}

/** Text with the engine's values in it. They stay values, so that a document can set them as it likes. */
export type Filled = readonly (string | Live)[];

/** A checked formula's value. Undefined when it has none, which is reported unless another message is the cause. */
export function valueOrReport(
  scope: Scope,
  formula: Formula,
  text: string,
  remedies: Remedies,
  report: Report,
): Value | undefined {
  return report.attempt(() => {
    const value = evaluate(formula, scope);
    if (!isBlank(value) || value.why === "none") return value;
    if (value.why === "fault") return undefined;
    throw blankFault(text, value, remedies, formula.place);
  });
}

export function liveValue(scope: Scope, expression: Expression, report: Report, remedies = IN_TEXT): Value | undefined {
  const formula = checked(scope.ruleset, expression, report);
  return formula && valueOrReport(scope, formula, expression.text, remedies, report);
}

export function fill(
  scope: Scope,
  wording: Wording | undefined,
  report: Report,
  remedies = IN_TEXT,
): Filled | undefined {
  return wording?.map((part, at) => {
    if (typeof part === "string") return part;
    const live = withDepth(() => liveValue(scope, part, report, remedies) ?? "?");
    return { ...live, format: formatInWording(scope.ruleset, wording, at) };
  });
}
