import type { Report } from "../diagnostics/report.ts";

/** Where an operation puts its messages. */
export interface Context {
  readonly report: Report;
  /** Tells the user something that is neither a result nor a fault, such as which rules were found. */
  tell(line: string): void;
}
