import { type Group, whereabouts } from "./group.ts";
import { landmarkOf, lineText, type Place } from "./place.ts";
import type { Diagnostic, Severity } from "./report.ts";

const FRAME_WIDTH = 110;

/** Control characters in a stranger's file must not reach the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, " ");
}

function sourceFrame(place: Place): string[] {
  const line = lineText(place);
  if (line === "") return [];
  const from = line.length > FRAME_WIDTH ? Math.max(0, place.column - 1 - FRAME_WIDTH / 2) : 0;
  const lead = from > 0 ? "…" : "";
  const shown = lead + line.slice(from, from + FRAME_WIDTH) + (from + FRAME_WIDTH < line.length ? "…" : "");
  const indent = lead.length + place.column - 1 - from;
  const marks = "^".repeat(Math.max(1, Math.min(place.length ?? 1, shown.length - indent)));
  const gutter = String(place.line);
  return [`  ${gutter} | ${shown}`, `  ${" ".repeat(gutter.length)} | ${" ".repeat(indent)}${marks}`];
}

/** `file:line:column: error: message`, then the source line and the hint. */
export function formatDiagnostic({ place, severity, message, hint }: Diagnostic): string {
  const landmark = place && landmarkOf(place);
  const where = place ? `${place.file.path}${landmark ? "" : `:${place.line}:${place.column}`}: ` : "";
  const lines = [`${where}${severity}: ${message}`];
  if (place) lines.push(...(landmark ? [`  ${landmark}`] : sourceFrame(place)));
  if (hint) lines.push(`  hint: ${hint}`);
  return printable(lines.join("\n"));
}

export function formatGroup({ first, others }: Group): string {
  if (others.length === 0) return formatDiagnostic(first);
  const lines = [
    `  and ${others.length} more of this kind ("rulefold check --json" lists each):`,
    ...whereabouts(others).map((line) => `    ${line}`),
  ];
  return `${formatDiagnostic(first)}\n${printable(lines.join("\n"))}`;
}

export interface DiagnosticJson {
  file: string | null;
  line: number | null;
  column: number | null;
  /** Where it is in a Word document, which has no line or column. */
  near?: string;
  severity: Severity;
  code: string;
  message: string;
  hint?: string;
}

export function diagnosticJson({ place, severity, code, message, hint }: Diagnostic): DiagnosticJson {
  const near = place && landmarkOf(place);
  return {
    file: place?.file.path ?? null,
    ...(near ? { line: null, column: null, near } : { line: place?.line ?? null, column: place?.column ?? null }),
    severity,
    code,
    message,
    hint,
  };
}
