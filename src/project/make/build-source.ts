import { join } from "node:path";
import type { Report } from "../../diagnostics/report.ts";
import { browserIdentity } from "../disk/browser-identity.ts";
import { observeInstallation } from "../disk/installation.ts";
import { unobserved } from "../disk/journal.ts";
import { kept, sourceKey } from "../disk/kept.ts";
import { defaultFolder, writeOutputs } from "../disk/output.ts";
import { settingsFolder } from "../disk/settings.ts";
import type { BuildOptions, Files, OnStart } from "./build.ts";

interface Made {
  /** The source's name. */
  readonly name: string;
  readonly hasSheet: boolean;
  readonly files: Files;
}

async function makeAfresh(
  source: string,
  options: Partial<BuildOptions>,
  report: Report,
  onStart?: OnStart,
): Promise<Made | undefined> {
  observeInstallation();
  const [{ withEarlyBrowser }, { openProject }] = await Promise.all([
    import("./early-browser.ts"),
    import("../read/open.ts"),
  ]);
  return withEarlyBrowser(async () => {
    const project = openProject(source, report);
    if (!project) return undefined;
    const { name } = project.source;
    // A folder that will be refused is better refused before the printing.
    if (options.out === undefined) unobserved(() => defaultFolder(source, name));
    const plan = (await import("./build.ts")).planBuild(project, options, report, onStart);
    const hasSheet = project.ruleset.sheet !== undefined;
    return plan && (async (browser) => ({ name, hasSheet, files: await plan(browser) }));
  });
}

/**
 * Checks a `<source>` and writes its documents, by default into `output/<name>`. If nothing has changed since they were
 * last made, they come from the cache, and no code that reads or prints is loaded. Undefined after an error.
 */
export async function buildSource(
  source: string,
  options: Partial<BuildOptions>,
  report: Report,
  onStart?: OnStart,
): Promise<(Omit<Made, "files"> & { readonly paths: string[] }) | undefined> {
  const { out, ...shaping } = options;
  const chosen = JSON.stringify(Object.entries(shaping).sort(([a], [b]) => (a < b ? -1 : 1)));
  // The GM's own seed is a file in the settings folder, which the journal covers.
  const key = [...sourceKey(source), chosen, settingsFolder(), browserIdentity()];
  const made = await kept({ shelf: "builds", key }, report, (own) => makeAfresh(source, options, own, onStart));
  if (!made || report.failed) return undefined;
  const { name, hasSheet, files } = made;
  const folder = out ?? defaultFolder(source, name);
  await writeOutputs(folder, files);
  return { name, hasSheet, paths: [...files.keys()].map((file) => join(folder, file)) };
}
