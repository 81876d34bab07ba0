import type { Report } from "../diagnostics/report.ts";
import { kept, sourceKey } from "../platform/cache/kept.ts";
import type { Rules } from "./open.ts";
import { RULES_PACKING } from "./packing.ts";

/** What `openRules` gives, from the cache if no file has changed. Then no parser is even loaded. */
export function keptRules(name: string, report: Report): Promise<Rules | undefined> {
  return kept({ shelf: "rulesets", key: sourceKey(name), packing: RULES_PACKING }, report, async (own) =>
    (await import("./open.ts")).openRules(name, own),
  );
}
