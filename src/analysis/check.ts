import { Scope } from "../character/scope.ts";
import { Report } from "../diagnostics/report.ts";
import { didYouMean, quoted, someOf } from "../diagnostics/words.ts";
import { PROCEDURES } from "../procedures/index.ts";
import type { Exhibit } from "../ruleset/exhibits.ts";
import { resolveRuleset } from "../ruleset/resolve.ts";
import type { Library, Rule, Selection } from "../ruleset/rule.ts";
import type { Ruleset } from "../ruleset/ruleset.ts";
import { exampleRulesets } from "./example-rulesets.ts";
import { checkExample } from "./examples.ts";
import { printedExample, type Worked, workExhibit } from "./exhibits.ts";
import { fill } from "./live.ts";
import { reportWithMisfits } from "./misfits.ts";

/** A ruleset, with all that its documents print worked out. */
export interface Checked {
  readonly ruleset: Ruleset;
  readonly worked: ReadonlyMap<Exhibit, Worked>;
}

function printedRules({ rules, chapters = [] }: Selection): Rule[] {
  return [...rules, ...chapters];
}

/** The ruleset alone, which is all that `eval` and `table` need. */
export function resolveSelection(selection: Selection, report: Report): Ruleset {
  const found = new Report();
  const ruleset = resolveRuleset(selection, PROCEDURES, found);
  reportWithMisfits(found.diagnostics, selection, report);
  return ruleset;
}

/** Resolves the rules and works out their text, but for the examples. */
export function workSelection(selection: Selection, report: Report): Checked & { worked: Map<Exhibit, Worked> } {
  const found = new Report();
  const ruleset = resolveRuleset(selection, PROCEDURES, found);
  const worked = new Map<Exhibit, Worked>();
  for (const rule of printedRules(selection)) {
    fill(Scope.assuming(ruleset), rule.summary, found);
    for (const exhibit of rule.exhibits) {
      const result = exhibit.kind === "example" ? undefined : workExhibit(ruleset, exhibit, found);
      if (result) worked.set(exhibit, result);
    }
  }
  reportWithMisfits(found.diagnostics, selection, report);
  return { ruleset, worked };
}

/** A slip in an id under `overrides`, `conflicts` or `for_game` would otherwise just do nothing. */
function checkIds({ rules }: Selection, library: Library, report: Report): void {
  const ids = [...rules.map(({ id }) => id), ...library.ruleIds()];
  for (const rule of rules) {
    for (const { text, place } of [...rule.overrides, ...rule.conflicts].filter(({ text }) => !ids.includes(text))) {
      report.warn(
        "unknown-rule",
        place,
        `unknown rule ${quoted(text)}${didYouMean(text, ids)}`,
        "A rule's id is its file's name, without .md.",
      );
    }
    const games = library.gameIds();
    for (const id of [...rule.forGame.keys()].filter((game) => !games.includes(game))) {
      report.error(
        "unknown-game",
        rule.place,
        `unknown base game ${quoted(id)} under for_game${didYouMean(id, games)}`,
        `The base games are ${someOf(games)}.`,
      );
    }
  }
}

/** Every check that needs no browser. The result may be printed only if the report has no error. */
export function checkSelection(selection: Selection, library: Library, report: Report): Checked {
  const { ruleset, worked } = workSelection(selection, report);
  checkIds(selection, library, report);
  const rulesetFor = exampleRulesets(ruleset, library);
  for (const rule of printedRules(selection)) {
    for (const example of rule.exhibits.filter((exhibit) => exhibit.kind === "example")) {
      const passed = report.unlessFailing((own) => {
        const assumed = rulesetFor(example, rule, own);
        if (assumed) checkExample(assumed, example, own);
        return true;
      }, example.place);
      const result = passed && !report.failed && printedExample(ruleset, example, rule, report);
      if (result) worked.set(example, result);
    }
  }
  return { ruleset, worked };
}
