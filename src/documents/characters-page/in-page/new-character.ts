import { calledIn } from "../../../engine/analysis/audit.ts";
import type { Character } from "../../../engine/character/character.ts";
import { freshSeed } from "../../../engine/creation/fresh-seed.ts";
import { abilityRollsFor, type CharacterRequest, makeCharacter } from "../../../engine/creation/index.ts";
import type { AbilityRolls, Placement } from "../../../engine/procedures/placement.ts";
import { CLASS, NAME } from "../../../engine/ruleset/ruleset.ts";
import { byId, fill, option } from "../../shared/in-page/dom.ts";
import type { SheetKit } from "../../sheet/form/kit.ts";
import { callingOf } from "../../sheet/retell.ts";
import { characterCard } from "./character.ts";
import { showChoices } from "./choices.ts";
import { download } from "./download.ts";
import { noticeOfError, say } from "./messages.ts";
import { placementOf, showPlacing } from "./placing.ts";

const input = (id: string): HTMLInputElement => byId(id);

/** The part of the page that rolls a character. It shows one at once. */
export function startNewCharacter(kit: SheetKit): void {
  const { ruleset } = kit;
  const [calling, level, name, seed] = [byId<HTMLSelectElement>("class"), input("level"), input("name"), input("seed")];
  const [message, made, save] = [byId("new-message"), byId("made"), byId<HTMLButtonElement>("download")];
  const chosen = new Map<string, string>();
  /** The player's own placing holds for as long as the rolls are the same. */
  let own: { rolls: string; placement: Placement } | undefined;
  let character: Character | undefined;

  const named = (rolled: Character): Character =>
    name.value.trim() ? { ...rolled, entries: new Map(rolled.entries).set(NAME, name.value.trim()) } : rolled;
  const headlineOf = (rolled: Character): string => `${calledIn(named(rolled))}, ${callingOf(rolled)}`;

  function show(next: Character | undefined): void {
    character = next;
    save.disabled = !next;
    made.classList.toggle("outdated", !next);
    fill(byId("headline"), next && headlineOf(next));
    if (!next) return;
    name.placeholder = next.entries.get(NAME) ?? "";
    fill(made, characterCard(ruleset, named(next)));
    say(headlineOf(next));
  }

  function place(request: CharacterRequest, rolled: AbilityRolls, suggested: Character): void {
    const rolls = JSON.stringify(rolled);
    if (own?.rolls !== rolls) own = undefined;
    let objection: HTMLElement | undefined;
    try {
      show(own ? makeCharacter(ruleset, { ...request, placement: own.placement }) : suggested);
    } catch (error) {
      show(undefined);
      objection = noticeOfError(error);
    }
    showPlacing(byId("placing"), ruleset, {
      rolled,
      objection,
      placement: own?.placement ?? placementOf(ruleset, rolled, suggested),
      place: (placement) => {
        own = placement && { rolls, placement };
        fill(message);
        place(request, rolled, suggested);
      },
    });
  }

  function choose(choice: string, text: string): void {
    if (text) chosen.set(choice, text);
    else chosen.delete(choice);
    roll();
    // A refusal is shown beside the buttons, which a phone may have scrolled away.
    if (message.hasChildNodes()) message.scrollIntoView({ block: "nearest" });
  }

  function roll(): void {
    fill(message);
    seed.value = seed.value.trim() || freshSeed();
    level.value ||= "1";
    const request = { seed: seed.value, class: calling.value || undefined, level: Number(level.value), set: chosen };
    let suggested: Character | undefined;
    try {
      suggested = makeCharacter(ruleset, request);
      const settled = { ...request, class: suggested.entries.get(CLASS) };
      place(settled, abilityRollsFor(ruleset, settled), suggested);
    } catch (error) {
      show(undefined);
      fill(byId("placing"));
      fill(message, noticeOfError(error));
    }
    showChoices(byId("choices"), ruleset, (character ?? suggested)?.entries ?? new Map(), chosen, choose);
  }

  const classes = ruleset.choices.get(CLASS)?.options ?? [];
  fill(calling, option("", "Random"), ...classes.map((each) => option(each.name)));
  for (const control of [calling, level, seed]) control.onchange = roll;
  name.oninput = (): void => {
    if (!character) return;
    fill(byId("headline"), headlineOf(character));
    made.querySelector("h2")?.replaceChildren(calledIn(named(character)));
  };
  byId("reroll").onclick = (): void => {
    seed.value = "";
    roll();
  };
  save.onclick = (): void => void (character && download(kit, [named(character)], message));
  roll();
}
