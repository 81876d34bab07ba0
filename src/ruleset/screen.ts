import { Report } from "../diagnostics/report.ts";
import { didYouMean, quoted, someOf } from "../diagnostics/words.ts";
import { valueName } from "../formula/names.ts";
import type { Format } from "../formula/show.ts";
import type { Grid, TableReference } from "./exhibits.ts";
import { inPrecedence } from "./precedence.ts";
import type { Rule, Wording, Written } from "./rule.ts";
import type { Contribution } from "./ruleset.ts";

/** A column of an engine table that a card shows. */
export interface ShownColumn {
  readonly id: Written;
  readonly label?: string;
  readonly format?: Format;
}

export type CardContent =
  | Grid
  | (TableReference & { readonly columns: readonly ShownColumn[] })
  | {
      readonly kind: "lines";
      readonly caption?: Wording;
      readonly note?: Wording;
      readonly lines: readonly { readonly label: string; readonly text: Wording; readonly about: readonly Written[] }[];
      /** A choice, whose options' notes follow the lines. */
      readonly notesOf?: Written;
    };

/** One table, or one list of reminders, on the GM's screen. */
export interface CardDefinition {
  readonly id: Written;
  readonly topic?: string;
  /** Shown only if there is room. */
  readonly spare: boolean;
  /** Neighbouring rows that say the same become one. */
  readonly merge: boolean;
  /** The values that it tells of without working them out. It is left off if another rule changes one. */
  readonly about: readonly Written[];
  /** The same for its note alone. */
  readonly noteAbout: readonly Written[];
  readonly content: CardContent;
}

export interface ScreenDefinition {
  readonly show: readonly CardDefinition[];
  /** Ids of cards, or of rules whose notes are to be left off. */
  readonly hide: readonly Written[];
}

export interface OwnedCard extends CardDefinition {
  readonly rule: Rule;
}

const LAYERS: readonly Rule["layer"][] = ["own", "shipped", "game"];

function checkHidden(contributions: readonly Contribution[], report: Report): void {
  const ids = [
    ...new Set(contributions.flatMap(({ screen }) => screen.show.map(({ id }) => id.text))),
    ...new Set(contributions.flatMap(({ rule }) => (rule.layer === "game" ? [] : rule.id))),
  ];
  const known = new Set(ids.map(valueName));
  // A shipped rule may hide a card that only some base games have.
  for (const { screen } of contributions.filter(({ rule }) => rule.layer === "own")) {
    for (const { text, place } of screen.hide.filter((id) => !known.has(valueName(id.text)))) {
      const message = `the screen has no card or rule ${quoted(text)} to hide${didYouMean(text, ids)}`;
      report.error("unknown-card", place, message, `It has ${someOf(ids, 80)}.`);
    }
  }
}

export function hiddenIds(contributions: readonly Contribution[]): Set<string> {
  return new Set(contributions.flatMap(({ screen }) => screen.hide.map(({ text }) => valueName(text))));
}

/** The cards that are shown. Of those with one id, the GM's wins over a shipped rule's, and that over the game's. */
export function resolveCards(contributions: readonly Contribution[], report = new Report()): OwnedCard[] {
  checkHidden(contributions, report);
  const byId = new Map<string, Map<Rule, OwnedCard>>();
  for (const { rule, screen } of contributions) {
    for (const card of screen.show) {
      const id = valueName(card.id.text);
      byId.set(id, (byId.get(id) ?? new Map()).set(rule, { ...card, rule }));
    }
  }
  for (const id of hiddenIds(contributions)) byId.delete(id);
  return [...byId.values()].flatMap((byRule) => {
    const cards = [...byRule.values()];
    const layer = LAYERS.find((each) => cards.some(({ rule }) => rule.layer === each));
    const rivals = cards.filter(({ rule }) => rule.layer === layer).map((card) => ({ ...card, place: card.id.place }));
    return inPrecedence(`the screen's card ${quoted(cards[0]?.id.text ?? "")}`, rivals, report).slice(-1);
  });
}
