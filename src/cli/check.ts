import { diagnosticJson } from "../diagnostics/format.ts";
import type { Report } from "../diagnostics/report.ts";
import { counted, listed } from "../diagnostics/words.ts";
import { bookOf } from "../project/read/book.ts";
import { openProject, type Project } from "../project/read/open.ts";
import { unlistedRules } from "../project/read/unlisted.ts";
import { type Session, showReport } from "./session.ts";

function summary({ source }: Project): string {
  if (source.kind === "plain") return counted(source.passages.length, "file");
  const { rules, chapters } = source.campaign;
  const examples = [...rules, ...chapters].flatMap(({ exhibits }) => exhibits).filter(({ kind }) => kind === "example");
  return `${counted(rules.length, "rule")} and ${counted(examples.length, "example")}`;
}

/** Reading a look needs the template and font libraries, which a campaign without one should not wait for. */
async function checkLook({ source }: Project, report: Report): Promise<void> {
  if (
    source.kind !== "campaign" ||
    Object.values(source.campaign.presentation.styling)
      .flat()
      .every((set) => !set)
  )
    return;
  const { lookOf, paperOf } = await import("../project/design/look.ts");
  lookOf(source, report);
  paperOf(source, report);
}

const MOST_NAMED = 8;

function tellOfUnlisted(typed: string, { source }: Project, { tell }: Session): void {
  const paths = source.kind === "campaign" ? unlistedRules(typed, source.campaign) : [];
  if (paths.length === 0) return;
  const more = paths.length - MOST_NAMED;
  const names = listed(more > 1 ? [...paths.slice(0, MOST_NAMED), `${more} more`] : paths);
  tell(
    `Not in use, and so not checked: ${names}. To use a rule, list it under "rules:" in campaign.yaml, as "- ${paths[0]}".`,
  );
}

export async function checkCommand(
  source: string,
  options: { json?: boolean; strict?: boolean },
  session: Session,
): Promise<void> {
  const { report } = session;
  const project = openProject(source, report);
  if (project) {
    report.attempt(() => bookOf(project, report));
    await checkLook(project, report);
  }
  const { diagnostics } = report;
  if (options.json) {
    const all = diagnostics.map((found) => diagnosticJson(options.strict ? { ...found, severity: "error" } : found));
    session.print(JSON.stringify(all, null, 2));
  } else if (project && diagnostics.length === 0) session.tell(`Checked ${summary(project)}: all is well.`);
  else showReport(report, session.tell, options.strict);
  if (project && !options.json) tellOfUnlisted(source, project, session);
  session.exitCode = report.failed || (options.strict && diagnostics.length > 0) ? 1 : 0;
}
