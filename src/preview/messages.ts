import { type Group, grouped, whereabouts } from "../diagnostics/group.ts";
import { lineText, type Place } from "../diagnostics/place.ts";
import type { Report, Severity } from "../diagnostics/report.ts";

const MOST_SHOWN = 100;
/** How much of a long line is shown on each side of the fault. */
const MARGIN = 120;

/** A message as the page shows it. Every part is plain text. */
export interface Message {
  readonly severity: Severity;
  readonly text: string;
  readonly hint?: string;
  readonly where?: string;
  readonly source?: { readonly line: number; readonly before: string; readonly marked: string; readonly after: string };
  /** Where there are more warnings of this kind. */
  readonly others: readonly string[];
}

export interface Messages {
  readonly errors: number;
  readonly warnings: number;
  /** Errors first. */
  readonly shown: readonly Message[];
  readonly isCutShort: boolean;
}

function sourceAt(place: Place): Message["source"] {
  const text = lineText(place);
  if (text === "") return undefined;
  const from = place.column - 1;
  const to = from + Math.min(place.length || 1, 2 * MARGIN);
  return {
    line: place.line,
    before: (from > MARGIN ? "…" : "") + text.slice(Math.max(0, from - MARGIN), from),
    marked: text.slice(from, to) || " ",
    after: text.slice(to, to + MARGIN) + (to + MARGIN < text.length ? "…" : ""),
  };
}

function messageOf({ first: { severity, message, hint, place }, others }: Group): Message {
  return {
    severity,
    text: message,
    hint,
    where: place && `${place.file.path}:${place.line}:${place.column}`,
    source: place && sourceAt(place),
    others: whereabouts(others),
  };
}

export function messagesOf({ diagnostics, errors }: Report): Messages {
  const warnings = diagnostics.filter(({ severity }) => severity === "warning");
  const groups = grouped([...errors, ...warnings]);
  return {
    errors: errors.length,
    warnings: warnings.length,
    shown: groups.slice(0, MOST_SHOWN).map(messageOf),
    isCutShort: groups.length > MOST_SHOWN,
  };
}
