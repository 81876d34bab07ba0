import type { Report } from "../diagnostics/report.ts";
import { quoted } from "../diagnostics/words.ts";
import { type Project, projectReader } from "../load/open.ts";
import { asSaved } from "../platform/files/confine.ts";
import { shownPath } from "../platform/files/files.ts";
import { campaignFileIn } from "../platform/files/search.ts";

/** Reads a source after each edit. A campaign whose file is deleted is an error, and not a folder of notes. */
export function sourceReader(source: string): (report: Report) => Project | undefined {
  const open = projectReader(source);
  let campaign: string | undefined;
  return (report) => {
    const found = campaignFileIn(asSaved(source));
    if (campaign && !found) {
      const hint = "Put it back. To see the folder as plain notes, stop the preview and start it again.";
      report.error("missing-file", undefined, `${quoted(shownPath(campaign))} is no longer there`, hint);
      return undefined;
    }
    campaign = found;
    return open(report);
  };
}
