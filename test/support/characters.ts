import { Report } from "../../src/diagnostics/report.ts";
import { resolveSelection } from "../../src/engine/analysis/check.ts";
import { readGiven } from "../../src/engine/analysis/given.ts";
import { readerOf } from "../../src/engine/character/reader.ts";
import { Scope } from "../../src/engine/character/scope.ts";
import { exactOdds } from "../../src/engine/dice/exact.ts";
import { chanceOf } from "../../src/engine/dice/odds.ts";
import { withNeeds } from "../../src/engine/ruleset/relations.ts";
import { ShippedLibrary } from "../../src/load/library.ts";
import { assignmentsFrom } from "../../src/operations/question.ts";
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
