import { dirname, resolve } from "node:path";
import type { CampaignMark } from "../../character/json.ts";
import { Report } from "../../diagnostics/report.ts";
import { quoted } from "../../diagnostics/words.ts";
import { shownPath } from "../disk/files.ts";
import { kindOfPath } from "../disk/observe.ts";
import { rememberedPaths } from "../disk/remembered.ts";
import { campaignFileIn } from "../disk/search.ts";
import { fingerprintOf } from "../forms/fingerprint.ts";
import { keptRules } from "../read/kept-rules.ts";
import type { Rules } from "../read/open.ts";
import { shippedCampaignPath, shippedGameIds } from "../read/shipped.ts";

/** The rules of a `<source>` that must have characters. Undefined when the report has gained an error. */
export async function characterRules(name: string, report: Report): Promise<Rules | undefined> {
  const rules = await keptRules(name, report);
  if (!rules || rules.ruleset.sheet) return rules;
  const hint = "Name a campaign, whose campaign.yaml has a base game under game.";
  report.error("no-such-document", undefined, `${quoted(name)} has no base game, so it has no characters`, hint);
  return undefined;
}

export function markOf({ source, ruleset }: Rules): Required<CampaignMark> {
  return { name: source.name, fingerprint: fingerprintOf(ruleset.whole ?? ruleset) };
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
export async function findCampaign(file: string, mark: CampaignMark | undefined): Promise<Search> {
  const name = mark?.name ?? "";
  const shipped = shippedCampaignPath(name) ?? (shippedGameIds().includes(name) ? name : undefined);
  const nearby = [dirname(resolve(file)), process.cwd()].flatMap(campaignsAbove);
  const remembered = mark ? rememberedPaths(name).filter(kindOfPath) : [];
  const tried: { path: string; rules?: Rules }[] = [];
  const found = (rules: Rules, path: string): Search => ({
    rules,
    path: path === shipped ? undefined : shownPath(path),
  });
  for (const path of new Set([...(shipped ? [shipped] : []), ...nearby, ...remembered])) {
    const rules = await characterRules(path, new Report());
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
