import { Report } from "../../../diagnostics/report.ts";
import { quoted } from "../../../diagnostics/words.ts";
import { valueName } from "../../formula/names.ts";
import { everyPart, namesIn } from "../../formula/syntax.ts";
import type { Picked } from "../../formula/value.ts";
import { PROCEDURES } from "../../procedures/all.ts";
import { allParts, reachedFrom } from "../../ruleset/dependencies.ts";
import { remembered } from "../../ruleset/remembered.ts";
import { resolveRuleset } from "../../ruleset/resolve.ts";
import type { Definitions, Rule } from "../../ruleset/rule.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";
import { type Effect, openDefinitions } from "./definitions.ts";
import { isWords, OpenFormulas } from "./formulas.ts";
import { hasSecretRules, isSecretTable, secretsOf } from "./secrets.ts";

interface Opened {
  readonly ruleset: Ruleset;
  readonly effects: readonly Effect[];
  /** What does not resolve without the secrets. */
  readonly faults: Report;
}

function resolveOpen(whole: Ruleset, held: readonly Picked[]): Opened {
  const secrets = secretsOf(whole, held);
  const formulas = new OpenFormulas(secrets);
  const effects: Effect[] = [];
  const { selection } = whole;
  const open = (rule: Rule): Rule => {
    const opening = { rule, secrets, formulas, held, effects };
    const forGame = [...rule.forGame].filter(([id]) => id === selection.game?.id);
    return {
      ...rule,
      definitions: openDefinitions(opening, rule.definitions),
      forGame: new Map(forGame.map(([id, each]) => [id, openDefinitions(opening, each)])),
      exhibits: rule.isSecret ? [] : rule.exhibits,
    };
  };
  const parameters = selection.parameters
    .filter(({ name }) => !formulas.isUnknowable(valueName(name.text)))
    .map(({ name, value }) => ({ name: { ...name, text: formulas.nameOf(valueName(name.text)) }, value }));
  const faults = new Report();
  const ruleset = resolveRuleset(
    { ...selection, parameters, rules: selection.rules.map(open), chapters: selection.chapters?.map(open) },
    PROCEDURES,
    faults,
  );
  return { ruleset: { ...ruleset, whole }, effects, faults };
}

const resolved = remembered<Opened>();

function opened(whole: Ruleset, held: readonly Picked[]): Opened {
  return resolved(whole, JSON.stringify(held.map(({ choice, name }) => [choice, name])), () =>
    resolveOpen(whole, held),
  );
}

/**
 * The rules as the players have them. Of a secret rule there is only what it does to their numbers, under names that
 * tell nothing. Of its options there are only those in `held`. Characters are made under these rules.
 */
export function openRuleset(ruleset: Ruleset, held: readonly Picked[] = []): Ruleset {
  const whole = ruleset.whole ?? ruleset;
  return hasSecretRules(whole) ? opened(whole, held).ruleset : whole;
}

/** The open rules without even what the secret ones do to numbers. */
export function withoutSecretEffects(open: Ruleset): Ruleset {
  const { selection } = open;
  const idle = (rule: Rule, definitions: Definitions): Definitions => ({
    ...definitions,
    tables: definitions.tables.filter((table) => table.how === "define" || !isSecretTable(rule, table)),
    ...(rule.isSecret && { changes: [], options: [] }),
  });
  const quiet = (rule: Rule): Rule => ({
    ...rule,
    definitions: idle(rule, rule.definitions),
    forGame: new Map([...rule.forGame].map(([id, each]) => [id, idle(rule, each)])),
  });
  const [rules, chapters] = [selection.rules.map(quiet), selection.chapters?.map(quiet)];
  return open.whole ? resolveRuleset({ ...selection, rules, chapters }, PROCEDURES, new Report()) : open;
}

/** The label of a number on the sheet that the effect has a part in: the one that it changes directly, if there is one. */
function boxTouchedBy({ sheet, values, choices }: Ruleset, { kind, name }: Effect): string | undefined {
  const reads = (used: string): boolean => {
    const value = values.get(used);
    if (kind === "value" || !value) return used === name;
    const isOfChoice = valueName(choices.get(used)?.table?.id ?? "") === name;
    return (
      isOfChoice ||
      allParts(value).some(({ formula }) =>
        everyPart(formula).some((part) => part.kind === "cell" && part.table === name),
      )
    );
  };
  const numbers = (sheet?.fields ?? []).filter(({ type }) => !isWords(type));
  const touched =
    numbers.find((field) => field.name === name) ??
    numbers.find(({ name: own, meaning }) => {
      const names =
        meaning.role === "formula" ? namesIn(meaning.formula) : values.get(own)?.kind === "roll" ? [own] : [];
      return [...reachedFrom(values, names)].some(reads);
    });
  return touched?.label;
}

/** Tells the GM where a secret shows in the players' numbers, and where it cannot. */
export function warnOfSecretEffects(whole: Ruleset, report: Report): void {
  if (!hasSecretRules(whole)) return;
  const { ruleset, effects, faults } = opened(whole, []);
  for (const effect of effects) {
    const label = boxTouchedBy(ruleset, effect);
    if (label === undefined) continue;
    if (effect.isKept)
      report.warn(
        "secret-number",
        effect.place,
        `this is for the GM only, but it changes ${effect.kind === "table" ? "a table behind the numbers" : quoted(label)} on the players' sheets, so they can see the result`,
        'They are not told why. To keep the number from them too, put it in a value that has "audience: gm", and apply it yourself in play.',
      );
    else
      report.warn(
        "secret-left-off",
        effect.place,
        `this needs something that is for the GM only, so the players' sheets show ${quoted(label)} without it`,
        'Apply it yourself in play. "rulefold eval" gives the true number.',
      );
  }
  for (const { place } of faults.errors)
    report.warn(
      "secret-left-off",
      place,
      "this uses something from a rule or table that is for the GM only, so the players' documents do without it",
      "Move what it uses into a rule that the players have, or move this into the GM's.",
    );
}
