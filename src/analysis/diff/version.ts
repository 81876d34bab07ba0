import type { Grid } from "../../ruleset/exhibits.ts";
import type { Audience, Rule } from "../../ruleset/rule.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";

/** A rule as its reader meets it. */
export interface RuleText {
  /** The rule in a sentence or two, with its live values. */
  readonly gist: string;
  /** Its words without the engine's figures, to tell a rewording by. */
  readonly wording: string;
}

/** One of the two versions of a campaign that are compared. */
export interface Version {
  readonly ruleset: Ruleset;
  /** Undefined for a rule that this audience may not see. */
  readonly textOf: (rule: Rule, audience: Audience) => RuleText | undefined;
  /** Whether a table of a rule, given by its id or as its fence, stands in text that is for the GM only. */
  readonly isGmTable: (rule: Rule, table: string | Grid) => boolean;
}

/** What differs in one thing, such as a rule, a table or a class. */
export interface Difference {
  readonly subject: string;
  readonly details: readonly string[];
}

export interface Differences {
  readonly game: readonly Difference[];
  readonly added: readonly Difference[];
  readonly removed: readonly Difference[];
  readonly reworded: readonly Difference[];
  readonly values: readonly Difference[];
  readonly tables: readonly Difference[];
  readonly sheet: readonly Difference[];
  readonly classes: readonly Difference[];
}

export const HEADINGS: Readonly<Record<keyof Differences, string>> = {
  game: "Base game",
  added: "New rules",
  removed: "Rules no longer in use",
  reworded: "Reworded rules",
  values: "Changed values",
  tables: "Changed tables",
  sheet: "Changes to the sheet",
  classes: "What it means for each class",
};

export function fromTo(before: string, after: string): string {
  return `${before || "none"} → ${after || "none"}`;
}

/** The entries that both maps have, as [key, before, after]. */
export function inBoth<K, V>(before: ReadonlyMap<K, V>, after: ReadonlyMap<K, V>): [K, V, V][] {
  return [...after].flatMap(([key, value]): [K, V, V][] =>
    before.has(key) ? [[key, before.get(key) as V, value]] : [],
  );
}
