import { valueName } from "../formula/names.ts";
import { KNOWN, potentialOf } from "../ruleset/known-names.ts";
import type { Draft } from "./draft.ts";
import { trialOf } from "./legal.ts";
import { prioritiesOf } from "./scores.ts";
import { numberIn, wordsIn } from "./steering.ts";

/** Adds points to the abilities that matter most, as far as the requirements let them rise. */
export function raiseScores(draft: Draft, points: number): void {
  const names = wordsIn(draft.scope, KNOWN.abilityNames).map(valueName);
  for (let point = 0; point < points; point++) {
    const order = [...new Set([...prioritiesOf(draft), ...names])].filter((name) => names.includes(name));
    const hasPotentials = names.some((name) => draft.ruleset.values.has(potentialOf(name)));
    const raised = order.find((name) => {
      const score = numberIn(draft.scope, name);
      if (score === undefined || draft.isFixed(name) || (hasPotentials && !draft.text(potentialOf(name)))) return false;
      return trialOf(draft, [name])({ [name]: score + 1 }).length === 0;
    });
    if (raised) draft.change(raised, (numberIn(draft.scope, raised) ?? 0) + 1, draft.ruleset.values.get(raised)?.label);
    else draft.changes.push("No ability score has room to rise.");
  }
}
