import { Scope } from "../character/scope.ts";
import { Report } from "../diagnostics/report.ts";
import { evaluate } from "../formula/evaluate.ts";
import type { Formula } from "../formula/syntax.ts";
import type { Rule, Wording } from "../ruleset/rule.ts";
import type { Note, Ruleset } from "../ruleset/ruleset.ts";
import { isConstant, isSecret } from "../ruleset/sheet/formulas.ts";
import { expressionsIn, formulaOf } from "../ruleset/vocabulary.ts";
import { type Filled, fill } from "./live.ts";

/** A line or two that recall a rule. */
export interface Reminder {
  readonly label: string;
  readonly text: Filled;
  /** The players do not know it. */
  readonly secret: boolean;
}

function formulasIn(ruleset: Ruleset, wording: Wording | undefined): Formula[] {
  return expressionsIn(wording).map((expression) => formulaOf(ruleset, expression, new Report()));
}

/** A note as it holds for the whole table. One whose words differ from character to character belongs on the sheet. */
export function reminderOf(ruleset: Ruleset, { text, label, when, audience, option, rule }: Note): Reminder[] {
  const scope = Scope.assuming(ruleset);
  const formulas = formulasIn(ruleset, text);
  if (!formulas.every((formula) => isConstant(ruleset, formula))) return [];
  if (when && isConstant(ruleset, when) && evaluate(when, scope) !== true) return [];
  const secret = audience === "gm" || [...formulas, ...(when ? [when] : [])].some((each) => isSecret(ruleset, each));
  return [{ label: label ?? option?.name ?? rule.name, text: fill(scope, text, new Report()) ?? [], secret }];
}

/** A rule's name and its summary, which is empty if it has none. */
export function summaryOf(ruleset: Ruleset, { name, summary }: Rule): Reminder {
  return {
    label: name,
    text: fill(Scope.assuming(ruleset), summary, new Report()) ?? [],
    secret: formulasIn(ruleset, summary).some((formula) => isSecret(ruleset, formula)),
  };
}
