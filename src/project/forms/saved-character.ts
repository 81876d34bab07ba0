import type { SavedCharacter } from "../../character/json.ts";
import { isTypedOver } from "../../character/sheet-state.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";
import { SEED_FIELD } from "../../ruleset/sheet/model.ts";
import type { SavedSheet } from "./read.ts";

/**
 * Parts what the player typed from what was worked out, by the sheet's own memory and not by the present rules. Where
 * those are known, a square that is as their blank sheet has it is no entry.
 */
export function characterOn({ fields, state, seed, extra, rolls }: SavedSheet, ruleset?: Ruleset): SavedCharacter {
  const texts = [...fields].filter(([name, text]) => name !== SEED_FIELD && text.trim() !== "");
  const entries = new Map([...texts.filter(([name, text]) => isTypedOver(state, name, text)), ...extra]);
  const shown = new Map(texts.filter(([name]) => !entries.has(name)));
  for (const { name, kind, ticked, meaning } of ruleset?.sheet?.fields ?? []) {
    if (kind === "checkbox" && meaning.role !== "formula" && entries.get(name) === (ticked ? "yes" : "no"))
      entries.delete(name);
  }
  return { character: { seed, entries, rolls }, shown };
}
