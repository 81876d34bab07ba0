import { quietly } from "../../diagnostics/report.ts";
import type { Entries } from "../character/entries.ts";
import { fieldsByName } from "../character/json-values.ts";
import type { Scope } from "../character/scope.ts";
import { wordsIn } from "../creation/steering.ts";
import { evaluate } from "../formula/evaluate.ts";
import { valueName } from "../formula/names.ts";
import { isBlank, isNothing, isUnknown } from "../formula/value.ts";
import { missingInput } from "../formula/why-blank.ts";
import { poolsOf } from "../procedures/recorded-hit-points.ts";
import { KNOWN } from "../ruleset/known-names.ts";
import { CLASS, LEVEL, NAME } from "../ruleset/ruleset.ts";
import type { SheetField } from "../ruleset/sheet/model.ts";

/** The empty boxes that every character needs, and those that one of this character's results waits on. */
export function neededBlanks(scope: Scope, entries: Entries): SheetField[] {
  const { ruleset } = scope;
  const fields = [...fieldsByName(ruleset).values()];
  const awaited = fields.flatMap(({ meaning }) => {
    const value = meaning.role === "formula" ? quietly(() => evaluate(meaning.formula, scope)) : undefined;
    return (value !== undefined && isBlank(value) && isUnknown(value) && missingInput(value)) || [];
  });
  const always = [NAME, CLASS, LEVEL, ...wordsIn(scope, KNOWN.abilityNames).map(valueName), ...poolsOf(ruleset)];
  const needed = new Set([...always, ...awaited]);
  return fields.filter(({ name, meaning }) => {
    if (!needed.has(name) || meaning.role !== "input" || meaning.value !== name) return false;
    const value = scope.read(name);
    // An entry that cannot be read is another finding.
    return isBlank(value) && (isNothing(value) || !entries.get(name)?.trim());
  });
}
