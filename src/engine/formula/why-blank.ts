import { quoted } from "../../diagnostics/words.ts";
import type { Blank } from "./value.ts";

/** The input that a blank waits on, if that is why it is blank. */
export function missingInput({ why, detail }: Blank): string | undefined {
  return (why === "input" || why === "none") && detail !== "" ? detail : undefined;
}

/** How the asker can supply what is missing, which differs between a fence, a live value and the command line. */
export interface Remedies {
  readonly input: (name: string) => string;
  readonly roll: string;
}

/** Why something that was asked for has no value, and what to do about it. */
export function whyBlank(subject: string, blank: Blank, remedies: Remedies): { message: string; hint: string } {
  const input = missingInput(blank);
  const [reason, hint] = input
    ? [`it needs ${input}, which is not set`, remedies.input(input)]
    : blank.why === "roll"
      ? [`it depends on a roll of ${blank.detail}`, remedies.roll]
      : [
          blank.detail || "it comes to none",
          "Check the values that it is given, or supply a fallback with otherwise().",
        ];
  return { message: `${quoted(subject)} has no value: ${reason}`, hint };
}
