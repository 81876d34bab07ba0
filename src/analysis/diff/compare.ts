import type { Grid } from "../../ruleset/exhibits.ts";
import type { Audience, Rule } from "../../ruleset/rule.ts";
import { classDifferences } from "./classes.ts";
import { sheetDifferences } from "./sheet.ts";
import { tableDifferences, unnamedTableDifferences } from "./tables.ts";
import { valueDifferences } from "./values.ts";
import { type Difference, type Differences, fromTo, inBoth, type RuleText, type Version } from "./version.ts";

function textsOf({ ruleset, textOf }: Version, audience: Audience): Map<string, RuleText & { name: string }> {
  return new Map(
    ruleset.selection.rules.flatMap((rule) => {
      const text = textOf(rule, audience);
      return text ? [[rule.id, { ...text, name: rule.name }] as const] : [];
    }),
  );
}

function compareFor(audience: Audience, before: Version, after: Version): Omit<Differences, "classes"> {
  const [old, now] = [textsOf(before, audience), textsOf(after, audience)];
  const told = ({ name, gist }: RuleText & { name: string }): Difference => ({
    subject: name,
    details: gist ? [gist] : [],
  });
  const isVisible = (rule: Rule): boolean => rule.layer === "game" || audience === "gm" || now.has(rule.id);
  const isOpenIn =
    (version: Version) =>
    (rule: Rule, table: string | Grid): boolean =>
      audience === "gm" ||
      ((rule.layer === "game" || (version === after ? now : old).has(rule.id)) && !version.isGmTable(rule, table));
  const [oldGame = "", newGame = ""] = [before, after].map(({ ruleset }) => ruleset.selection.game?.name);
  const sameGame = oldGame === newGame;
  return {
    game: sameGame ? [] : [{ subject: fromTo(oldGame, newGame), details: [] }],
    added: [...now].filter(([id]) => !old.has(id)).map(([, text]) => told(text)),
    removed: [...old].filter(([id]) => !now.has(id)).map(([, text]) => told(text)),
    reworded: inBoth(old, now)
      .filter(([, a, b]) => a.wording !== b.wording || a.name !== b.name)
      .map(([, , text]) => told(text)),
    values: valueDifferences(before.ruleset, after.ruleset, audience, isVisible),
    tables: sameGame
      ? [
          ...tableDifferences(before.ruleset, after.ruleset, isOpenIn(after)),
          ...unnamedTableDifferences(before.ruleset, after.ruleset, [isOpenIn(before), isOpenIn(after)]),
        ]
      : [],
    sheet: sameGame ? sheetDifferences(before.ruleset, after.ruleset) : [],
  };
}

/** What changed between two versions of a campaign, as far as each audience may know. A sheet holds no secret. */
export function compareVersions(before: Version, after: Version): Record<Audience, Differences> {
  const classes = classDifferences(before.ruleset, after.ruleset);
  return {
    gm: { ...compareFor("gm", before, after), classes },
    players: { ...compareFor("players", before, after), classes },
  };
}
