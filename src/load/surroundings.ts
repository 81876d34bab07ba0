import { dirname, resolve } from "node:path";
import type { SourceFile } from "../diagnostics/place.ts";
import type { Report } from "../diagnostics/report.ts";
import { remembered } from "../engine/ruleset/remembered.ts";
import type { Setting } from "../markdown/setting.ts";
import { rootOf } from "../platform/files/confine.ts";
import { contentFolder } from "../platform/files/package-paths.ts";
import { Bestiary } from "./bestiary.ts";
import { vaultLinesIn } from "./obsidian.ts";
import { asIncluded, filesIncludedBy, type Site, siteIn } from "./site.ts";

// A source is read with one report from start to end, so each of these is found once in a reading.
const vaults = remembered<Pick<Setting, "vaultLines">>();
const sites = remembered<{ site?: Site }>();
const bestiaries = remembered<Bestiary>();

/** All that other files have to say about a note. */
export function settingOf(file: SourceFile, report: Report): Setting {
  const [root, folder] = [resolve(rootOf(file)), dirname(resolve(file.path))];
  if (root === contentFolder) return {};
  const hasLiquid = /\{[{%]/.test(file.text);
  const { site } = hasLiquid ? sites(report, root, () => ({ site: siteIn(root, report) })) : {};
  const included = hasLiquid ? [...filesIncludedBy(file, site)] : [];
  return {
    ...vaults(report, `${root}\n${folder}`, () => ({ vaultLines: vaultLinesIn(folder, root, report) })),
    site: site?.values,
    includes: Object.fromEntries(included.map(([key, each]) => [key, asIncluded(each)])),
    creatures: file.text.includes("statblock")
      ? bestiaries(report, root, () => new Bestiary(root)).namedBy(file)
      : undefined,
  };
}
