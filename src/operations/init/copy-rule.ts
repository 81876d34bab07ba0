import { readFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { Fault, type Report } from "../../diagnostics/report.ts";
import { didYouMean, quoted } from "../../diagnostics/words.ts";
import type { Rule } from "../../engine/ruleset/rule.ts";
import { loadCampaign } from "../../load/campaign.ts";
import { ShippedLibrary } from "../../load/library.ts";
import { ruleCalled } from "../../load/shipped-names.ts";
import { readSourceFile } from "../../platform/files/files.ts";
import { writeNewFiles, writing } from "../../platform/files/new-files.ts";
import { kindOfPath, realPath } from "../../platform/files/observe.ts";
import { campaignFileIn } from "../../platform/files/search.ts";
import { allOrNone, writeWhole } from "../../platform/files/undo.ts";
import { withItemAdded, withItemReplaced } from "./campaign-text.ts";

/** The rule's file and the CSV files that it reads, by their paths from its folder. */
function filesOf({ place, definitions, forGame }: Rule): Map<string, Uint8Array> {
  const tables = [definitions, ...forGame.values()].flatMap(({ tables }) => tables);
  const paths = new Set([place.file.path, ...tables.flatMap(({ header }) => header[0]?.place.file.path ?? [])]);
  return new Map([...paths].map((path) => [relative(dirname(place.file.path), path), readFileSync(path)]));
}

/** The campaign's text with the copy in the shipped rule's place, and nothing else changed. */
function withCopy(text: string, id: string, isOn: boolean): string {
  const replaced = withItemReplaced(text, "rules", id, `./${id}.md`);
  if (replaced) return replaced;
  const added = withItemAdded(text, "rules", `./${id}.md`);
  // A rule that is on without being listed comes from the campaign that this one extends.
  return isOn ? withItemAdded(added, "without", id) : added;
}

/** The file with its own line endings and byte order mark, if it is UTF-8. */
function asWritten(path: string, decoded: string): string {
  const text = readFileSync(path, "utf8");
  return text.includes("\uFFFD") || text.includes("\0") ? decoded : text;
}

/** Makes a shipped rule one of the campaign's own, and turns the copy on. Gives the paths of the new files. */
export function copyRule(source: string, id: string, report: Report): string[] {
  const path = kindOfPath(source) === "folder" ? campaignFileIn(source) : /\.ya?ml$/i.test(source) ? source : undefined;
  if (!path) {
    throw new Fault("missing-file", `${quoted(source)} is not a campaign of your own`, {
      hint: 'Give the folder that has your campaign.yaml. "rulefold init" starts one.',
    });
  }
  const library = new ShippedLibrary(report);
  const rule = ruleCalled(id, library);
  if (!rule)
    throw new Fault("unknown-rule", `unknown rule ${quoted(id)}${didYouMean(id, library.ruleIds())}`, {
      hint: '"rulefold rules" lists the shipped rules.',
    });
  const file = readSourceFile(path);
  const campaign = loadCampaign(file, { library, report, chain: [] });
  if (!campaign || report.failed) return [];
  const isOn = campaign.rules.includes(rule);
  return allOrNone((undo) => {
    const written = writeNewFiles(dirname(path), filesOf(rule), undo);
    // If the campaign's file is a link, it stays one.
    writing(path, () => writeWhole(realPath(path), withCopy(asWritten(path, file.text), rule.id, isOn)));
    return written;
  });
}
