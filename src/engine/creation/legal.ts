import { Fault } from "../../diagnostics/report.ts";
import { type Unmet, unmetRequirements } from "../character/remarks.ts";
import { Scope } from "../character/scope.ts";
import { namesIn } from "../formula/syntax.ts";
import type { Value } from "../formula/value.ts";
import { reachedFrom } from "../ruleset/dependencies.ts";
import { remembered } from "../ruleset/remembered.ts";
import type { Requirement, Ruleset } from "../ruleset/ruleset.ts";
import type { Draft } from "./draft.ts";
import { given } from "./steering.ts";

export function namesBehind({ values }: Ruleset, { test, option }: Requirement): Set<string> {
  return new Set([...reachedFrom(values, namesIn(test)), ...(option ? [option.choice] : [])]);
}

const narrowings = remembered<Ruleset>();

/** The rules with only the requirements that these values have a say in, which are far quicker to try. */
export function concerning(ruleset: Ruleset, names: readonly string[]): Ruleset {
  return narrowings(ruleset, names.join(), () => ({
    ...ruleset,
    requirements: ruleset.requirements.filter((each) => names.some((name) => namesBehind(ruleset, each).has(name))),
  }));
}

export function newlyUnmet(before: readonly Unmet[], after: readonly Unmet[]): Unmet[] {
  return after.filter(({ requirement }) => !before.some((old) => old.requirement === requirement));
}

export type Trial = (values: Readonly<Record<string, Value>>) => Unmet[];

/** Tries values for these names, and gives the requirements that they would break. */
export function trialOf(draft: Draft, names: readonly string[]): Trial {
  const scope = Scope.exactly(concerning(draft.ruleset, names), draft.bindings);
  const before = unmetRequirements(scope);
  return (values) => newlyUnmet(before, unmetRequirements(given(scope, values)));
}

export function refusal(what: string, unmet: readonly Unmet[], hint: string): Fault {
  return new Fault("illegal-character", `${what}: ${unmet.map(({ message }) => message).join(" ")}`, { hint });
}
