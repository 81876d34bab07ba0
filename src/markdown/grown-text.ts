import { offsetOf } from "../diagnostics/place.ts";
import { Fault } from "../diagnostics/report.ts";
import { checkMarkdownLimits } from "./limits.ts";
import type { SourceText } from "./source-text.ts";

/** Holds a text to the limits again once other text has been put into it. A fault is placed where its cause was typed. */
export function checkGrownText(source: SourceText): void {
  try {
    checkMarkdownLimits({ path: source.file.path, text: source.text });
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const { code, message, hint, place } = error.diagnostic;
    throw new Fault(code, message, { hint, place: place && source.placeAt(offsetOf(place)) });
  }
}
