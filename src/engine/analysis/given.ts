import type { Report } from "../../diagnostics/report.ts";
import type { Bindings } from "../formula/environment.ts";
import type { Ruleset } from "../ruleset/ruleset.ts";
import { readAssignment } from "../ruleset/settings.ts";
import type { Assignment } from "../ruleset/written.ts";

/** The values that `given` or `--set` sets, or undefined if any of them is at fault. */
export function readGiven(ruleset: Ruleset, given: readonly Assignment[], report: Report): Bindings | undefined {
  return report.unlessFailing(
    (own) =>
      new Map(
        given
          .map((assignment) => own.attempt(() => readAssignment(ruleset, assignment)))
          .filter((entry) => entry !== undefined),
      ),
  );
}
