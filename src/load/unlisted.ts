import { dirname, relative, resolve, sep } from "node:path";
import { Report } from "../diagnostics/report.ts";
import { readSourceFile } from "../platform/files/files.ts";
import { kindOfPath, realPath } from "../platform/files/observe.ts";
import { campaignFileIn, markdownIn } from "../platform/files/search.ts";
import type { Campaign } from "../rule-files/campaign.ts";
import { DEFINITION_KEYS } from "../rule-files/definitions.ts";
import { frontMatterOf } from "../rule-files/rule-file.ts";
import { readNote } from "./notes.ts";

function hasRuleFrontMatter(path: string, folder: string): boolean {
  const quiet = new Report();
  const file = quiet.attempt(() => readSourceFile(path, undefined, folder));
  if (!file || !/^\s*---/.test(file.text)) return false;
  const keys = ["name", "summary", ...DEFINITION_KEYS] as const;
  const { name, summary, ...definitions } = frontMatterOf(readNote(file, quiet), quiet).fields(keys, "ignored");
  return Boolean(name.text() || summary.text()) || Object.values(definitions).some(({ isMap }) => isMap);
}

/** Whether a folder between this file and the campaign's has a campaign of its own. */
function isAnothers(path: string, folder: string): boolean {
  const parent = dirname(path);
  return parent !== folder && parent !== path && (campaignFileIn(parent) !== undefined || isAnothers(parent, folder));
}

/** The rule files in the folder of the user's campaign that it does not use, as `rules` would list them. */
export function unlistedRules(source: string, { rules, appendix, chapters, presentation }: Campaign): string[] {
  const kind = kindOfPath(source);
  const isOwn = kind === "folder" ? campaignFileIn(source) : kind && /\.ya?ml$/i.test(source);
  if (!isOwn) return [];
  const folder = resolve(kind === "folder" ? source : dirname(source));
  const texts = [...rules, ...appendix, ...chapters, ...[presentation.appendixIntroduction ?? []].flat()];
  const used = new Set(texts.map(({ passage }) => realPath(resolve(passage.file.path))));
  return (new Report().attempt(() => markdownIn(folder)) ?? [])
    .filter((path) => !used.has(realPath(path)) && !isAnothers(path, folder) && hasRuleFrontMatter(path, folder))
    .map((path) => `./${relative(folder, path).replaceAll(sep, "/")}`);
}
