import { formatGroup } from "../diagnostics/format.ts";
import { grouped } from "../diagnostics/group.ts";
import type { Diagnostic, Report } from "../diagnostics/report.ts";
import { counted } from "../diagnostics/words.ts";
import type { Context } from "../operations/context.ts";

/** Where a command's words go: results to `out`, progress and messages to `err`. */
export interface Streams {
  out(text: string): void;
  err(text: string): void;
}

/** One run of a command. What is in its report when the command ends is shown, and decides the exit code. */
export interface Session extends Context {
  /** Prints a line of the result. */
  print(line: string): void;
  /** Set by a command that has shown the report in its own way. */
  exitCode?: number;
}

/** More than this would scroll the first, which matter most, out of the terminal. */
const MOST_SHOWN = 100;

/** `strict` shows warnings as errors. */
export function showReport(report: Report, tell: Session["tell"], strict = false): void {
  const { diagnostics } = report;
  const groups = grouped(diagnostics);
  const fails = ({ severity }: Diagnostic): boolean => strict || severity === "error";
  const errorsFirst = [...groups.filter(({ first }) => fails(first)), ...groups.filter(({ first }) => !fails(first))];
  const shown = groups.length > MOST_SHOWN ? errorsFirst.slice(0, MOST_SHOWN) : groups;
  for (const { first, others } of shown)
    tell(formatGroup({ first: strict ? { ...first, severity: "error" } : first, others }));
  if (shown.length < groups.length)
    tell(`Only the first ${MOST_SHOWN} messages are shown; "rulefold check --json" lists each.`);
  const errors = diagnostics.filter(fails).length;
  if (diagnostics.length > 1) tell(`${counted(errors, "error")}, ${counted(diagnostics.length - errors, "warning")}`);
}
