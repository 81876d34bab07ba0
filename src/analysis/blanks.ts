import type { Place } from "../diagnostics/place.ts";
import { Fault } from "../diagnostics/report.ts";
import { quoted } from "../diagnostics/words.ts";
import type { Blank } from "../formula/value.ts";

/** How the asker can supply what is missing, which differs between a fence, a live value and the command line. */
export interface Remedies {
  readonly input: (name: string) => string;
  readonly roll: string;
}

export const IN_A_FENCE: Remedies = {
  input: (name) => `Set ${name} under given.`,
  roll: "Ask for its mean() or chance(). In an example, list what is rolled under dice.",
};

export const IN_TEXT: Remedies = {
  input: (name) => `Say which is meant: given(…, ${name} = …)`,
  roll: "Ask for its mean() or chance() instead.",
};

/** Why something that was asked for has no value. */
export function blankFault(subject: string, { why, detail }: Blank, remedies: Remedies, place?: Place): Fault {
  const [reason, hint] =
    why === "input" || (why === "none" && detail !== "")
      ? [`it needs ${detail}, which is not set`, remedies.input(detail)]
      : why === "roll"
        ? [`it depends on a roll of ${detail}`, remedies.roll]
        : [detail || "it comes to none", "Check the values that it is given, or supply a fallback with otherwise()."];
  return new Fault("no-value", `${quoted(subject)} has no value: ${reason}`, { place, hint });
}
