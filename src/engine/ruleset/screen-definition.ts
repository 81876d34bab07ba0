import type { Format } from "../formula/show.ts";
import type { Grid, TableReference } from "./exhibits.ts";
import type { Wording, Written } from "./written.ts";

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
