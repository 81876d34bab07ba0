import type { Nodes } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import { type SourceFile, startOf } from "../diagnostics/place.ts";
import { Report } from "../diagnostics/report.ts";
import { labelOf, valueName } from "../formula/names.ts";
import type { Exhibit } from "../ruleset/exhibits.ts";
import type { Definitions, Rule } from "../ruleset/rule.ts";
import { isForGm } from "./audience.ts";
import { type BodyTable, readBody } from "./body.ts";
import { claimTables, type Open, plainTables } from "./data-tables.ts";
import { DEFINITION_KEYS, type DefinitionFields, readDefinitions } from "./definitions.ts";
import { readWording } from "./expressions.ts";
import type { Passage } from "./markdown/nodes.ts";
import { parseYaml, type Yaml } from "./yaml.ts";

/** A rule with its text. */
export interface RuleFile extends Rule {
  readonly passage: Passage;
  /** The nodes of the text that stand for something that the engine works out. */
  readonly exhibitAt: ReadonlyMap<Nodes, Exhibit>;
  /** The nodes that the booklet leaves out. */
  readonly unprinted: ReadonlySet<Nodes>;
  /** The ids of the tables that are typed in its text. */
  readonly tableIds: ReadonlyMap<Nodes, string>;
}

export const RULE_KEYS = [
  "name",
  "summary",
  "chapter",
  "audience",
  ...DEFINITION_KEYS,
  "needs",
  "conflicts",
  "one_of",
  "overrides",
  "for_game",
] as const;
/** Note-taking programs add these by themselves. */
export const HARMLESS_KEYS = ["title", "tags", "aliases", "cssclasses"] as const;

function yamlOf(file: SourceFile, text: string, report: Report): Yaml | undefined {
  return parseYaml({ file, text, firstLine: 2 }, { text: "the front matter", place: startOf(file) }, report);
}

/** A file's front matter, which is empty if the file has none or it cannot be read. */
export function frontMatterOf({ file, tree }: Passage, report: Report): Yaml {
  const [first] = tree.children;
  return (first?.type === "yaml" ? yamlOf(file, first.value, report) : undefined) ?? (yamlOf(file, "", report) as Yaml);
}

/** Front matter with a line above it, or without its closing dashes, would be printed as text and change nothing. */
function checkFences({ file, tree }: Passage, report: Report): void {
  if (tree.children[0]?.type === "yaml") return;
  const opening = new RegExp(`^(\\s*)([-—–]+[ \\t]*\\n\\s*)?(?:${RULE_KEYS.join("|")}):`).exec(file.text);
  if (!opening) return;
  const hint = "Put a line of three hyphens (---) at the very top of the file, and another below the last key.";
  report.error(
    "front-matter",
    startOf(file),
    "this looks like front matter, but it does not stand between two lines of ---",
    hint,
  );
}

function opensWithYaml({ tree }: Passage): boolean {
  const [first] = tree.children;
  return first?.type === "yaml" && /^[^#\s]/m.test(first.value);
}

export interface RuleIdentity {
  readonly id: string;
  readonly layer: Rule["layer"];
  /** Keys of the front matter that the caller reads. A chapter's front matter is its own affair. */
  readonly otherKeys?: readonly string[] | "any";
}

export function readRuleFile(
  passage: Passage,
  { id, layer, otherKeys = [] }: RuleIdentity,
  open: Open,
  report: Report,
): RuleFile {
  const isChapter = otherKeys === "any";
  if (!isChapter) checkFences(passage, report);
  const front = frontMatterOf(passage, isChapter ? new Report() : report);
  const titles = front.fields(["name", "title"], "ignored");
  const known = [...RULE_KEYS, ...HARMLESS_KEYS, ...(isChapter ? [] : otherKeys)];
  const fields = (isChapter ? (yamlOf(passage.file, "", report) as Yaml) : front).fields(
    known as unknown as typeof RULE_KEYS,
  );

  // A slip here would hand a secret to the players, so it is an error.
  fields.audience.oneOf(["players", "gm"]);
  const isSecret = isForGm(passage.tree);

  const body = readBody(passage, report);
  const typed = new Set<BodyTable>(body.tables);
  const unprinted = new Set<Nodes>();
  const definitionsIn = (own: DefinitionFields): Definitions => {
    const claimed = claimTables(own.tables, typed, open);
    for (const node of claimed.unprinted) unprinted.add(node);
    const definitions = readDefinitions(own);
    const notes = definitions.notes.map((note) => (isSecret ? { ...note, audience: "gm" as const } : note));
    return { ...definitions, notes, tables: claimed.tables };
  };
  const general = definitionsIn(fields);
  const forGame = new Map(
    fields.for_game.entries().map((entry) => [entry.key.text, definitionsIn(entry.fields(DEFINITION_KEYS))]),
  );

  // An opening heading is the file's title, unless the front matter gives it another.
  const opening = passage.tree.children.find(({ type }) => type !== "yaml");
  const heading = opening?.type === "heading" ? opening : undefined;
  const name =
    titles.name.text() ??
    titles.title.text() ??
    (heading?.depth === 1 ? textOf(heading) : labelOf(id.replaceAll("-", " ")));
  if (heading && valueName(textOf(heading)) === valueName(name)) unprinted.add(heading);

  return {
    id,
    layer,
    name,
    place: startOf(passage.file),
    summary: readWording(fields.summary),
    chapter: fields.chapter.text(),
    needs: fields.needs.words(),
    conflicts: fields.conflicts.words(),
    overrides: fields.overrides.words(),
    oneOf: fields.one_of.located(),
    definitions: { ...general, tables: [...general.tables, ...plainTables(typed)] },
    forGame,
    exhibits: [...body.exhibits.values()],
    passage,
    exhibitAt: body.exhibits,
    unprinted,
    isSecret,
    isUnread: !isChapter && opensWithYaml(passage) && front.isAbsent,
    tableIds: new Map(body.tables.map(({ node, id }) => [node, id.text])),
  };
}
