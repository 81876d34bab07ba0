import { dirname, resolve } from "node:path";
import { resolveSelection } from "../../analysis/check.ts";
import type { CampaignMark } from "../../character/json.ts";
import { Fault, Report } from "../../diagnostics/report.ts";
import { quoted } from "../../diagnostics/words.ts";
import { kindOfPath, shownPath } from "../disk/files.ts";
import { rememberCampaign, rememberedPaths } from "../disk/settings.ts";
import { fingerprintOf } from "../forms/fingerprint.ts";
import { campaignFileIn } from "../read/campaign.ts";
import { ShippedLibrary } from "../read/library.ts";
import { type Project, selectionOf } from "../read/open.ts";
import { loadSource } from "../read/source.ts";

/** A campaign as far as characters need it. Its examples and typed tables are not checked. */
export type Rules = Pick<Project, "source" | "ruleset">;

/** Undefined when the report has gained an error. */
export function openRules(name: string, report: Report): Rules | undefined {
  return report.unlessFailing((own) => {
    const source = loadSource(name, new ShippedLibrary(own), own);
    const ruleset = source && resolveSelection(selectionOf(source), own);
    if (!source || !ruleset || own.failed) return undefined;
    if (ruleset.sheet) return { source, ruleset };
    throw new Fault("no-such-document", `${quoted(name)} has no base game, so it has no characters`, {
      hint: "Name a campaign, whose campaign.yaml has a base game under game.",
    });
  });
}

export function markOf({ source, ruleset }: Rules): Required<CampaignMark> {
  return { name: source.name, fingerprint: fingerprintOf(ruleset) };
}

/** Notes where the `<source>` that was named is, if it is the user's own. */
export function rememberSource(named: string, { source, ruleset }: Rules): void {
  if (ruleset.sheet && kindOfPath(named)) rememberCampaign(source.name, named);
}

function campaignsAbove(folder: string): string[] {
  const above = folder === dirname(folder) ? [] : campaignsAbove(dirname(folder));
  return [campaignFileIn(folder) ?? [], above].flat();
}

export type Search =
  | { readonly rules: Rules; readonly path?: string }
  /** Why there is none, and what to do. */
  | { readonly rules?: undefined; readonly why: string; readonly hint: string };

/**
 * The campaign that a file of characters belongs to: one whose rules are the very same, or else one of its name, the
 * user's own before a shipped one. A file that names none belongs to the nearest.
 */
export function findCampaign(file: string, mark: CampaignMark | undefined): Search {
  const library = new ShippedLibrary(new Report());
  const name = mark?.name ?? "";
  const shipped = library.campaignPath(name) ?? (library.gameIds().includes(name) ? name : undefined);
  const nearby = [dirname(resolve(file)), process.cwd()].flatMap(campaignsAbove);
  const remembered = mark ? rememberedPaths(name).filter(kindOfPath) : [];
  const tried: { path: string; rules?: Rules }[] = [];
  const found = (rules: Rules, path: string): Search => ({
    rules,
    path: path === shipped ? undefined : shownPath(path),
  });
  for (const path of new Set([...(shipped ? [shipped] : []), ...nearby, ...remembered])) {
    const rules = openRules(path, new Report());
    if (rules && (!mark || markOf(rules).fingerprint === mark.fingerprint)) return found(rules, path);
    tried.push({ path, rules });
    if (!mark) break;
  }
  const isNamesake = ({ path, rules }: (typeof tried)[number]): boolean =>
    path === shipped ||
    (rules ? rules.source.name === name : !mark || remembered.some((each) => path.startsWith(each)));
  const namesakes = tried.filter(isNamesake);
  const best = namesakes.find(({ path }) => path !== shipped) ?? namesakes[0];
  if (best?.rules) return found(best.rules, best.path);
  const hint = "Pass --campaign with the campaign's folder, or the name of a shipped one.";
  if (best) {
    const path = quoted(shownPath(best.path));
    return {
      why: `its campaign ${path} has errors`,
      hint: `"rulefold check" shows them. Or pass another with --campaign.`,
    };
  }
  const other = tried[0] && ` If it is now ${quoted(shownPath(tried[0].path))}, pass that.`;
  return mark
    ? { why: `its campaign ${quoted(name)} was not found`, hint: hint + (other ?? "") }
    : { why: "it names no campaign", hint };
}
