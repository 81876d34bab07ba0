import { Report } from "../../diagnostics/report.ts";
import { someOf, unknownWord } from "../../diagnostics/words.ts";
import { PROCEDURES } from "../procedures/all.ts";
import type { Example } from "../ruleset/exhibits.ts";
import { withNeeds } from "../ruleset/relations.ts";
import { resolveWithoutSheet } from "../ruleset/resolve.ts";
import type { Library, Rule, Selection } from "../ruleset/rule.ts";
import type { Ruleset } from "../ruleset/ruleset.ts";

/** Finds the ruleset that an example is checked in. Undefined when that cannot be had, which is reported. */
export type ExampleRulesets = (example: Example, rule: Rule, report: Report) => Ruleset | undefined;

export function exampleRulesets(campaign: Ruleset, library: Library): ExampleRulesets {
  const { selection } = campaign;
  const resolved = new Map<string, { ruleset: Ruleset; faults: Report }>();
  const resolve = (key: string, chosen: Selection): { ruleset: Ruleset; faults: Report } => {
    const faults = new Report();
    const entry = resolved.get(key) ?? { ruleset: resolveWithoutSheet(chosen, PROCEDURES, faults), faults };
    resolved.set(key, entry);
    return entry;
  };

  return (example, rule, report) => {
    // A shipped rule's examples assume the shipped rules, even where the GM has a copy under the same id.
    const own = rule.layer === "own" ? selection.rules : [];
    const ruleNamed = (id: string): Rule | undefined => own.find((other) => other.id === id) ?? library.rule(id);
    const others = example.with.flatMap(({ text, place }) => {
      const other = ruleNamed(text);
      if (!other) {
        const ids = [...own.map(({ id }) => id), ...library.ruleIds()];
        const message = unknownWord("rule", text, ids);
        report.error("unknown-rule", place, message, "with lists the ids of other rules.");
      }
      return other ?? [];
    });
    if (others.length < example.with.length) return undefined;
    const extra = others.filter((other) => !selection.rules.includes(other));
    if (!example.game && extra.length === 0) {
      // The campaign's own faults have been reported already.
      return selection.parameters.length === 0 ? campaign : resolve("", { ...selection, parameters: [] }).ruleset;
    }
    const game = example.game ? library.game(example.game.text) : selection.game;
    if (example.game && !game) {
      const { text, place } = example.game;
      const ids = library.gameIds();
      report.error("unknown-game", place, unknownWord("base game", text, ids), `The base games are ${someOf(ids)}.`);
      return undefined;
    }
    const wanted = example.game
      ? [...others, ...(rule.layer === "game" ? [] : [rule])]
      : [...selection.rules, ...extra];
    const rules = withNeeds([...new Set(wanted)], { rule: ruleNamed });
    const { ruleset, faults } = resolve([game?.id, ...rules.map(({ id, layer }) => layer + id).sort()].join(), {
      game,
      rules,
      parameters: [],
    });
    for (const fault of faults.errors) report.add(fault);
    return ruleset;
  };
}
