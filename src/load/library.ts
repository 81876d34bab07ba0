import { join } from "node:path";
import type { SourceFile } from "../diagnostics/place.ts";
import type { Report } from "../diagnostics/report.ts";
import type { Library } from "../engine/ruleset/rule.ts";
import { cached } from "../platform/cache/cache.ts";
import { isBelow } from "../platform/files/confine.ts";
import { readSourceFile, stem } from "../platform/files/files.ts";
import { contentFolder } from "../platform/files/package-paths.ts";
import type { GameFiles } from "../rule-files/campaign.ts";
import { frontMatterOf, type RuleFile, type RuleIdentity, readRuleFile } from "../rule-files/rule-file.ts";
import { readNote } from "./notes.ts";
import { opener } from "./opener.ts";
import { matching, shippedCampaignIds, shippedCampaignPath, shippedGameIds, shippedRuleIds } from "./shipped.ts";

export function ruleFrom(file: SourceFile, identity: Omit<RuleIdentity, "id">, report: Report): RuleFile {
  return readRuleFile(readNote(file, report), { id: stem(file.path), ...identity }, opener(report), report);
}

function readGame(id: string, report: Report): GameFiles {
  const keys = ["include", "licence", "copyright"] as const;
  const main = ruleFrom(
    readSourceFile(join(contentFolder, "games", id, "game.md"), undefined, contentFolder),
    { layer: "game", otherKeys: keys },
    report,
  );
  const fields = frontMatterOf(main.passage, report).fields(keys, "ignored");
  const open = opener(report);
  const included = fields.include.words().flatMap((path) => open(path) ?? []);
  const [licence] = fields.licence.words().flatMap((path) => open(path) ?? []);
  const notices = fields.copyright.words().map(({ text }) => text);
  return {
    id,
    name: main.name,
    parts: [main, ...included.map((file) => ruleFrom(file, { layer: "game" }, report))],
    licence: licence && { notices, text: ruleFrom(licence, { layer: "game", otherKeys: "any" }, report) },
  };
}

function readRule(id: string, report: Report): RuleFile {
  const file = readSourceFile(join(contentFolder, "rules", `${id}.md`), undefined, contentFolder);
  return ruleFrom(file, { layer: "shipped" }, report);
}

/** The working folder, if shipped files are shown by their paths from it. Elsewhere they are all shown alike. */
function shownFrom(): string {
  const here = process.cwd();
  return isBelow(here, contentFolder) || isBelow(contentFolder, here) ? here : "";
}

/** The base games, rules and campaigns that come with Rulefold, each read when it is first asked for. */
export class ShippedLibrary implements Library {
  readonly #report: Report;
  readonly #games = new Map<string, GameFiles>();
  readonly #rules = new Map<string, RuleFile>();
  readonly #gameIds = shippedGameIds();
  readonly #ruleIds = shippedRuleIds();

  constructor(report: Report) {
    this.#report = report;
  }

  gameIds(): readonly string[] {
    return this.#gameIds;
  }

  ruleIds(): readonly string[] {
    return this.#ruleIds;
  }

  campaignIds(): readonly string[] {
    return shippedCampaignIds();
  }

  campaignPath(name: string): string | undefined {
    return shippedCampaignPath(name);
  }

  game(name: string): GameFiles | undefined {
    return this.#once("games", matching(name, this.#gameIds), this.#games, readGame);
  }

  rule(name: string): RuleFile | undefined {
    return this.#once("rules", matching(name, this.#ruleIds), this.#rules, readRule);
  }

  /** These are most of what a campaign reads, and they do not change as it is edited, so they are cached. */
  #once<T>(
    folder: string,
    id: string | undefined,
    had: Map<string, T>,
    read: (id: string, report: Report) => T,
  ): T | undefined {
    if (id === undefined) return undefined;
    const found = had.get(id) ?? cached([folder, id, shownFrom()], this.#report, (own) => read(id, own));
    had.set(id, found);
    return found;
  }
}
