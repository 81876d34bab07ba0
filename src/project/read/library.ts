import { join } from "node:path";
import type { SourceFile } from "../../diagnostics/place.ts";
import type { Report } from "../../diagnostics/report.ts";
import { nameKey } from "../../formula/names.ts";
import type { Library } from "../../ruleset/rule.ts";
import type { GameFiles } from "../../source/campaign.ts";
import { frontMatterOf, type RuleFile, type RuleIdentity, readRuleFile } from "../../source/rule-file.ts";
import { isMarkdown, kindOfPath, namesIn, opener, readSourceFile, stem } from "../disk/files.ts";
import { contentFolder } from "../disk/package-paths.ts";
import { readNote } from "./notes.ts";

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
  let licenceText: RuleFile | undefined;
  return {
    id,
    name: main.name,
    parts: [main, ...included.map((file) => ruleFrom(file, { layer: "game" }, report))],
    licence: licence && {
      notices,
      // Only a booklet needs it.
      get text(): RuleFile {
        licenceText ??= ruleFrom(licence, { layer: "game", otherKeys: "any" }, report);
        return licenceText;
      },
    },
  };
}

function foldersWith(parent: string, file: string): string[] {
  return namesIn(join(contentFolder, parent)).filter((name) => kindOfPath(join(contentFolder, parent, name, file)));
}

function matching(id: string, ids: readonly string[]): string | undefined {
  return ids.find((known) => nameKey(known) === nameKey(id));
}

/** The base games, rules and campaigns that come with Rulefold, each read when it is first asked for. */
export class ShippedLibrary implements Library {
  readonly #report: Report;
  readonly #games = new Map<string, GameFiles>();
  readonly #rules = new Map<string, RuleFile>();
  readonly #gameIds = foldersWith("games", "game.md");
  readonly #ruleIds = namesIn(join(contentFolder, "rules")).filter(isMarkdown).map(stem);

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
    return foldersWith("campaigns", "campaign.yaml");
  }

  campaignPath(name: string): string | undefined {
    const id = matching(name, this.campaignIds());
    return id && join(contentFolder, "campaigns", id, "campaign.yaml");
  }

  game(name: string): GameFiles | undefined {
    const id = matching(name, this.#gameIds);
    if (id && !this.#games.has(id)) this.#games.set(id, readGame(id, this.#report));
    return this.#games.get(id ?? "");
  }

  rule(name: string): RuleFile | undefined {
    const id = matching(name, this.#ruleIds);
    if (id && !this.#rules.has(id)) {
      this.#rules.set(
        id,
        ruleFrom(
          readSourceFile(join(contentFolder, "rules", `${id}.md`), undefined, contentFolder),
          { layer: "shipped" },
          this.#report,
        ),
      );
    }
    return this.#rules.get(id ?? "");
  }
}
