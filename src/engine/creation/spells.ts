import { BOX, KNOWN } from "../ruleset/known-names.ts";
import type { Draft } from "./draft.ts";
import { hasName } from "./lists.ts";
import type { Shelf } from "./spell-lists.ts";
import { spellsIn } from "./spell-lists.ts";
import { learn } from "./spells-known.ts";
import { claim, prepare, prepareDomain } from "./spells-prepared.ts";
import { given, numberIn, wordsIn } from "./steering.ts";
import { STEERING } from "./steering-names.ts";

/** Brings the spells known and prepared up to what the character's levels allow. Nothing written is taken away. */
export function fillSpells(draft: Draft): void {
  const casters = draft.tracks
    .map((track) => draft.alone(track))
    .filter((scope) => wordsIn(scope, STEERING.openLists).length + wordsIn(scope, STEERING.learntLists).length > 0);
  if (casters.length === 0) return;
  const boxes = (draft.ruleset.sheet?.fields ?? []).filter(({ box }) => box === BOX.spellsPrepared);
  const unclaimed = new Map(boxes.map(({ name }) => [name, spellsIn(draft, name)]));
  let [levelsHeld, highest] = [0, 0];
  for (const caster of casters) {
    const budget = numberIn(caster, STEERING.spellBudget);
    let left = budget ?? Infinity;
    const shelves = boxes.map(({ name, row }): Shelf => {
      const level = Number(row);
      return {
        scope: given(caster, { [KNOWN.spellLevel]: level }),
        level,
        box: name,
        unclaimed: unclaimed.get(name) ?? [],
      };
    });
    const known = shelves.map((shelf) => learn(draft, shelf));
    // From the top down, so that a small budget goes on the best spells.
    for (const [at, shelf] of [...shelves.entries()].reverse()) {
      const { level } = shelf;
      const own = known[at] ?? [];
      if (caster.read(KNOWN.preparesSpells) !== true) claim(shelf, own.length, (spell) => hasName(own, spell));
      const domain =
        caster.read(STEERING.domainsHeld) === true ? (numberIn(shelf.scope, STEERING.domainSpells) ?? 0) : 0;
      const room = level === 0 ? Infinity : Math.floor(left / level) - domain;
      const full =
        prepare(draft, shelf, own, room, caster === casters.at(-1)) + Math.min(domain, prepareDomain(draft, shelf));
      left -= full * level;
      if (budget === undefined || full === 0) continue;
      levelsHeld += full * level;
      highest = Math.max(highest, level);
    }
  }
  if (levelsHeld > 0 && draft.field(BOX.levelsHeld)) draft.change(BOX.levelsHeld, levelsHeld);
  if (levelsHeld > 0 && draft.field(BOX.highestHeld)) draft.change(BOX.highestHeld, highest);
}
