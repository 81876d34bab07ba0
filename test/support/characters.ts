import { resolveSelection } from "../../src/analysis/check.ts";
import { readGiven } from "../../src/analysis/given.ts";
import { readerOf } from "../../src/character/reader.ts";
import { Scope } from "../../src/character/scope.ts";
import { assignmentsFrom } from "../../src/cli/question.ts";
import { Report } from "../../src/diagnostics/report.ts";
import { exactOdds } from "../../src/dice/exact.ts";
import { chanceOf } from "../../src/dice/odds.ts";
import { ShippedLibrary } from "../../src/project/read/library.ts";
import { withNeeds } from "../../src/ruleset/relations.ts";
import { orThrow } from "./campaign.ts";

export const library = new ShippedLibrary(new Report());

/** A base game with shipped rules, and the rules that those need. */
export function selectionWith(game, ids) {
  const rules = withNeeds(
    ids.map((id) => library.rule(id)),
    library,
  );
  return { game: library.game(game), rules, parameters: [] };
}

/** A character as a procedure reads it. */
export function characterWith(game, ids, set = {}) {
  return orThrow((report) => {
    const ruleset = resolveSelection(selectionWith(game, ids), report);
    const settings = Object.entries(set).map(([name, value]) => `${name}=${value}`);
    return readerOf(Scope.assuming(ruleset, readGiven(ruleset, assignmentsFrom(settings), report)));
  });
}

/** The exact chance that a procedure's result passes a test, as text. */
export function chanceThat(procedure, test = Boolean) {
  return `${chanceOf(exactOdds(procedure), test)}`;
}
