import type { Report } from "../diagnostics/report.ts";
import { openProject } from "../load/open.ts";
import type { DocumentOptions } from "../operations/build/build.ts";
import { asSaved } from "../platform/files/confine.ts";
import { kindOfPath } from "../platform/files/observe.ts";
import { startPreview } from "../preview/server.ts";
import { type Session, showReport } from "./session.ts";

/** Tells of errors when they change, and not at every save. Warnings are left to the page. */
function errorTeller(tell: Session["tell"]): (report: Report) => void {
  let told = "";
  return (report) => {
    const lines: string[] = [];
    if (report.failed) showReport(report, (line) => lines.push(line));
    const text = lines.join("\n");
    if (text !== told) tell(text || "The errors are mended.");
    told = text;
  };
}

/** Runs until a signal ends the process, which takes the browser with it. */
export async function serveCommand(
  source: string,
  options: DocumentOptions & { readonly port?: number },
  { report, tell }: Session,
): Promise<void> {
  // A broken source can be mended while we watch. A mistyped name cannot.
  if (!kindOfPath(asSaved(source)) && !report.unlessFailing((own) => openProject(source, own))) return;
  const { url, closed } = await startPreview(source, { ...options, onReport: errorTeller(tell) });
  tell(`The preview is at ${url}`);
  tell("Open that in your browser. It follows each change that you save. Press Ctrl-C to stop.");
  await closed;
}
