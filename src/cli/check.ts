import { diagnosticJson } from "../diagnostics/format.ts";
import { Report } from "../diagnostics/report.ts";
import { counted } from "../diagnostics/words.ts";
import { openProject, type Project } from "../project/open.ts";
import type { Session } from "./session.ts";

function summary({ source }: Project): string {
  if (source.kind === "plain") return counted(source.passages.length, "file");
  const { rules, chapters } = source.campaign;
  const examples = [...rules, ...chapters].flatMap(({ exhibits }) => exhibits).filter(({ kind }) => kind === "example");
  return `${counted(rules.length, "rule")} and ${counted(examples.length, "example")}`;
}

export function checkCommand(source: string, options: { json?: boolean; strict?: boolean }, session: Session): void {
  const { report } = session;
  const found = new Report();
  const project = openProject(source, found);
  for (const diagnostic of found.diagnostics)
    report.add(options.strict ? { ...diagnostic, severity: "error" } : diagnostic);
  if (options.json) {
    session.print(JSON.stringify(report.diagnostics.map(diagnosticJson), null, 2));
    session.exitCode = report.failed ? 1 : 0;
  } else if (project && report.diagnostics.length === 0) session.tell(`Checked ${summary(project)}: all is well.`);
}
