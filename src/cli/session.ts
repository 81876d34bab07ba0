import { formatDiagnostic } from "../diagnostics/format.ts";
import type { Report } from "../diagnostics/report.ts";
import { counted } from "../diagnostics/words.ts";

/** Where a command's words go: results to `out`, progress and messages to `err`. */
export interface Streams {
  out(text: string): void;
  err(text: string): void;
}

/** One run of a command. What is in its report when the command ends is shown, and decides the exit code. */
export interface Session {
  readonly report: Report;
  /** Prints a line of the result. */
  print(line: string): void;
  /** Prints a line of progress. */
  tell(line: string): void;
  /** Set by a command that has shown the report in its own way. */
  exitCode?: number;
}

export function showReport(report: Report, tell: Session["tell"]): void {
  const { diagnostics, errors } = report;
  for (const diagnostic of diagnostics) tell(formatDiagnostic(diagnostic));
  const warnings = diagnostics.length - errors.length;
  if (diagnostics.length > 1) tell(`${counted(errors.length, "error")}, ${counted(warnings, "warning")}`);
}
