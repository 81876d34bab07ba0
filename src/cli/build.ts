import { join } from "node:path";
import { rememberSource } from "../project/characters/campaign.ts";
import { defaultFolder } from "../project/disk/output.ts";
import type { BuildOptions } from "../project/make/build.ts";
import { openProject } from "../project/read/open.ts";
import { withProgress } from "./progress.ts";
import type { Session } from "./session.ts";

export async function buildCommand(
  source: string,
  options: Partial<BuildOptions>,
  { report, tell }: Session,
): Promise<void> {
  const project = openProject(source, report);
  if (!project) return;
  const out = options.out ?? defaultFolder(source, project.source.name);
  const { buildProject } = await import("../project/make/build.ts");
  const written = await withProgress((show) => {
    show("Starting the browser…");
    return buildProject(project, { ...options, out }, report, (document, at, count) =>
      show(`Making document ${at + 1} of ${count}: ${document}…`),
    );
  });
  for (const name of written) tell(`Wrote ${join(out, name)}`);
  if (!report.failed) rememberSource(source, project);
}
