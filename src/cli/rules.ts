import { gamesThatFit, kindOfRule } from "../engine/analysis/catalogue.ts";
import { ShippedLibrary } from "../load/library.ts";
import { selectionOf } from "../load/open.ts";
import { loadSource } from "../load/source.ts";
import { inColumns } from "./columns.ts";
import type { Session } from "./session.ts";

export function rulesCommand(name: string | undefined, { report, print, tell }: Session): void {
  const library = new ShippedLibrary(report);
  const source = name === undefined ? undefined : loadSource(name, library, report);
  if (report.failed) return;
  const rules = source ? selectionOf(source).rules : library.ruleIds().flatMap((id) => library.rule(id) ?? []);
  if (rules.length === 0) tell("There are no rules here.");
  const rows = rules.map((rule) => {
    const games = gamesThatFit(rule, library, rules);
    return [rule.id, games.join(", ") || "no base game by itself", kindOfRule(rule)];
  });
  for (const line of inColumns(rows)) print(line);
}
