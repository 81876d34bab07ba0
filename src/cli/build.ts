import { rememberCampaign } from "../project/disk/remembered.ts";
import type { BuildOptions } from "../project/make/build.ts";
import { buildSource } from "../project/make/build-source.ts";
import { withProgress } from "./progress.ts";
import type { Session } from "./session.ts";

export async function buildCommand(
  source: string,
  options: Partial<BuildOptions>,
  { report, tell }: Session,
): Promise<void> {
  const built = await withProgress((show) => {
    show("Reading and checking…");
    return buildSource(source, options, report, (document, at, count) =>
      show(`Making document ${at + 1} of ${count}: ${document}…`),
    );
  });
  if (!built) return;
  for (const path of built.paths) tell(`Wrote ${path}`);
  if (built.hasSheet) rememberCampaign(built.name, source);
}
