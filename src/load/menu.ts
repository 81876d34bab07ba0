import { join, resolve } from "node:path";
import { startOf } from "../diagnostics/place.ts";
import { Report } from "../diagnostics/report.ts";
import { quoted } from "../diagnostics/words.ts";
import { decoded } from "../markdown/addresses.ts";
import type { Passage } from "../markdown/nodes.ts";
import { audienceOf, isSecretFile } from "../markdown/secrets/audience.ts";
import { headsGmText } from "../markdown/secrets/words.ts";
import { type Plain, readPlainYaml } from "../markdown/yaml/plain.ts";
import { readSourceFile } from "../platform/files/files.ts";
import { kindOfPath } from "../platform/files/observe.ts";

interface Entry {
  readonly path: string;
  /** The labels of the groups that hold it, the outermost first. */
  readonly groups: readonly string[];
  readonly label?: string;
}

/** By each note's full path. */
export type Menu = ReadonlyMap<string, Entry & { readonly place: number }>;

function textOf(root: string, name: string): string {
  const path = join(root, name);
  return (kindOfPath(path) && new Report().attempt(() => readSourceFile(path, undefined, root))?.text) || "";
}

function entriesIn(nav: Plain | undefined, folder: string, groups: readonly string[], label?: string): Entry[] {
  if (typeof nav === "string") return [{ path: resolve(folder, decoded(nav.trim())), groups, label }];
  const inner = label ? [...groups, label] : groups;
  if (nav instanceof Map) return [...nav].flatMap(([key, value]) => entriesIn(value, folder, inner, `${key}`.trim()));
  return (nav ?? []).flatMap((item) => entriesIn(item, folder, inner));
}

function navOf(root: string): Entry[] {
  const settings = readPlainYaml(textOf(root, "mkdocs.yml") || textOf(root, "mkdocs.yaml"));
  if (!(settings instanceof Map)) return [];
  return entriesIn(
    settings.get("nav") ?? settings.get("pages"),
    resolve(root, `${settings.get("docs_dir") ?? "docs"}`),
    [],
  );
}

function summaryOf(folder: string, text: string): Entry[] {
  return Array.from(
    text.matchAll(/\[([^[\]\n]{0,200})\]\(<?([^:()<>\n]{1,200}\.md)\b/g),
    ([, label = "", path = ""]) => ({
      path: resolve(folder, decoded(path.trim())),
      groups: [],
      label: label.replace(/[*`\\]/g, "").trim() || undefined,
    }),
  );
}

/** A site's own menu: MkDocs's `nav`, or the SUMMARY.md of mdBook and GitBook. */
export function menuOf(root: string): Menu {
  const summaries = ["", "src"].flatMap((folder) =>
    summaryOf(join(root, folder), textOf(root, join(folder, "SUMMARY.md"))),
  );
  return new Map(
    [...navOf(root), ...summaries].map((entry, place) => [entry.path, { ...entry, place }] as const).reverse(),
  );
}

/** The note with what the menu calls it. */
export function withLabel(note: Passage, menu: Menu, report: Report): Passage {
  const { file, tree } = note;
  const entry = menu.get(resolve(file.path));
  if (!entry) return note;
  const doubtful = [...entry.groups, entry.label ?? ""].find(headsGmText);
  if (doubtful && !isSecretFile(file) && audienceOf(file).audience !== "players")
    report.warn(
      "maybe-secret-note",
      startOf(file),
      `the site's menu has this note under ${quoted(doubtful)}, but it does not say that it is the GM's, so the players have it too`,
      'Say which you mean in its front matter, with "audience: gm" or "audience: players".',
    );
  return { file, tree: { ...tree, data: { ...tree.data, menu: { label: entry.label, group: entry.groups[0] } } } };
}
