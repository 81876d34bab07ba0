import { sameName } from "../formula/value.ts";
import { oneOf } from "./chance.ts";
import type { Draft } from "./draft.ts";
import { cellText, cellWords, rowsOf, textIn } from "./steering.ts";
import { STEERING, TABLE } from "./steering-names.ts";

/** A given name, and a family name made of a beginning and an ending, from the lists of the character's people. */
export function nameFor(draft: Draft): string {
  const rows = rowsOf(draft.ruleset, TABLE.names);
  const people = textIn(draft.scope.everyTrack[0] ?? draft.scope, STEERING.people) ?? "";
  const row = rows.find((each) => sameName(cellText(each, "people"), people)) ?? rows[0] ?? {};
  const roller = draft.diceFor("name");
  const [first = "Nameless", start = ""] = ["given_names", "beginnings"].map((column) =>
    oneOf(cellWords(row, column), roller),
  );
  const endings = cellWords(row, "endings").filter((ending) => !sameName(ending, start));
  return `${first} ${start}${oneOf(endings, roller) ?? ""}`.trim();
}
