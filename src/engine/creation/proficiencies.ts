import { listed } from "../../diagnostics/words.ts";
import type { Scope } from "../character/scope.ts";
import { BOX, KNOWN } from "../ruleset/known-names.ts";
import { carried, optionsNamed, rowName, weaponsFor } from "./arms.ts";
import type { Draft } from "./draft.ts";
import { append, hasName, itemsOf } from "./lists.ts";
import { given, numberIn } from "./steering.ts";
import { STEERING } from "./steering-names.ts";

/** Fills weapon proficiencies, where the sheet has them: the weapons carried first. */
export function trainWeapons(draft: Draft, before?: Scope): void {
  const slots = numberIn(draft.scope, STEERING.weaponSlots);
  if (slots === undefined || !draft.field(BOX.weaponProficiencies)) return;
  const weapons = carried(draft);
  const liked = (["main", "missile", "spare"] as const).flatMap((use) => weaponsFor(draft, use));
  const held = itemsOf(draft.text(BOX.weaponProficiencies));
  const had = Math.max(held.length, (before && numberIn(before, STEERING.weaponSlots)) ?? 0);
  const fresh = [
    ...new Set([...weapons.filter((weapon) => weapon !== undefined), ...liked, ...draft.scope.options("weapon")]),
  ]
    .filter(
      (weapon) =>
        !optionsNamed(draft, "weapon", held).includes(weapon) &&
        given(draft.scope, { weapon }).read(KNOWN.weaponAllowed) === true,
    )
    .slice(0, draft.isFixed(BOX.weaponProficiencies) ? 0 : Math.max(0, slots - had))
    .map(({ name }) => name);
  append(draft, BOX.weaponProficiencies, fresh);
  if (fresh.length > 0) draft.changes.push(`Now proficient with: ${listed(fresh)}.`);
  const trained = optionsNamed(draft, "weapon", [...held, ...fresh]);
  for (const [row, weapon] of weapons.entries()) {
    const tick = rowName(BOX.isUnproficient, row);
    if (weapon && !before && !trained.includes(weapon)) draft.put(tick, "yes");
    else if (weapon && draft.text(tick) && hasName(fresh, weapon.name)) draft.put(tick, "");
  }
  if (!before) draft.put(BOX.unproficientPenalty, numberIn(draft.scope, STEERING.unproficientPenalty) ?? 0);
}
