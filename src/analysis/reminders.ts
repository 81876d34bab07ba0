import { isSecretNote } from "../character/remarks.ts";
import { Scope } from "../character/scope.ts";
import { Report } from "../diagnostics/report.ts";
import { evaluate } from "../formula/evaluate.ts";
import type { Rule } from "../ruleset/rule.ts";
import type { Note, Ruleset } from "../ruleset/ruleset.ts";
import { isConstant, isSecret } from "../ruleset/sheet/formulas.ts";
import { formulasIn } from "../ruleset/vocabulary.ts";
import { type Filled, fill } from "./live.ts";

/** A line or two that recall a rule. */
export interface Reminder {
  readonly label: string;
  readonly text: Filled;
  /** The players do not know it. */
  readonly secret: boolean;
}

/** A note as it holds for the whole table. One whose words differ from character to character belongs on the sheet. */
export function reminderOf(ruleset: Ruleset, note: Note): Reminder[] {
  const { text, label, when, option, rule } = note;
  const scope = Scope.assuming(ruleset);
  if (!formulasIn(ruleset, text).every((formula) => isConstant(ruleset, formula))) return [];
  if (when && isConstant(ruleset, when) && evaluate(when, scope) !== true) return [];
  const secret = isSecretNote(scope, note);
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
