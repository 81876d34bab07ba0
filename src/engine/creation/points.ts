import { nameKey } from "../formula/names.ts";
import { byWorth, share } from "./chance.ts";
import type { Draft } from "./draft.ts";
import { given, namesAfter, numberIn, wordsIn } from "./steering.ts";
import { FAMILY } from "./steering-names.ts";

/** Spends on one input that each option of a choice has, such as the ranks of skills. */
function spendOn(draft: Draft, name: string): void {
  const { scope } = draft;
  const per = draft.ruleset.values.get(name)?.per;
  let left = numberIn(scope, FAMILY.points + name) ?? 0;
  if (!per || left <= 0) return;
  // The same dice at every level, so that a character keeps its tastes.
  const roller = draft.diceFor(name);
  const first = wordsIn(scope, FAMILY.first + name).map(nameKey);
  const all = scope.options(per.choice).map((option) => {
    const own = given(scope, { [per.choice]: option });
    const input = per.inputs.get(option.name) ?? "";
    const had = numberIn(scope, input) ?? 0;
    const place = first.indexOf(nameKey(option.name));
    const liking = place < 0 ? 1 + share(roller) / 2 : 2 + 0.5 / (place + 1);
    return { option, own, input, had, now: had, worth: (numberIn(own, FAMILY.worth + name) ?? 1) * liking };
  });
  const wanted = byWorth(all, ({ input, worth }) => (draft.isFixed(input) ? 0 : worth));
  for (let before = Infinity; left > 0 && left < before; ) {
    before = left;
    for (const each of wanted) {
      if (left <= 0) break;
      const read = (what: "cost" | "step" | "most"): number | undefined => numberIn(each.own, FAMILY[what] + name);
      const cost = Math.max(read("cost") ?? 1, Number.EPSILON);
      const bought = Math.floor(Math.min(read("step") ?? 1, (read("most") ?? Infinity) - each.now, left / cost));
      if (bought <= 0) continue;
      each.now += bought;
      left -= bought * cost;
    }
  }
  const label = draft.ruleset.values.get(name)?.label.toLowerCase();
  for (const { option, input, had, now } of all) if (now > had) draft.change(input, now, `${option.name}, ${label}`);
}

/** Spends whatever points the rules say are left. */
export function spendPoints(draft: Draft): void {
  for (const name of namesAfter(draft.ruleset, FAMILY.points)) spendOn(draft, name);
}
