import { diagnosticJson, formatDiagnostic } from "../diagnostics/format.ts";
import { Fault, Report } from "../diagnostics/report.ts";
import type { Message } from "./types.ts";

/** A fault in the input. `message` reads as on the command line; `messages` has the same as data. */
export class RulefoldError extends Error {
  readonly messages: readonly Message[];

  constructor(message: string, messages: readonly Message[]) {
    super(message);
    this.name = "RulefoldError";
    this.messages = messages;
  }
}

export function messagesIn(report: Report): Message[] {
  return report.diagnostics.map(diagnosticJson);
}

function settled<T>(result: T | undefined, report: Report): T {
  if (result !== undefined && !report.failed) return result;
  throw new RulefoldError(report.errors.map(formatDiagnostic).join("\n"), messagesIn(report));
}

/** Runs work that reports, and throws its errors. */
export function orThrow<T>(work: (report: Report) => T | undefined): T {
  const report = new Report();
  return settled(
    report.attempt(() => work(report)),
    report,
  );
}

export async function orReject<T>(work: (report: Report) => Promise<T | undefined>): Promise<T> {
  const report = new Report();
  const result = await work(report).catch((error: unknown) => {
    if (!(error instanceof Fault)) throw error;
    report.add(error.diagnostic);
    return undefined;
  });
  return settled(result, report);
}
