import type { Place } from "../../diagnostics/place.ts";
import { Fault } from "../../diagnostics/report.ts";
import type { Blank } from "../formula/value.ts";
import { type Remedies, whyBlank } from "../formula/why-blank.ts";

export type { Remedies };

export const IN_A_FENCE: Remedies = {
  input: (name) => `Set ${name} under given.`,
  roll: "Ask for its mean() or chance(). In an example, list what is rolled under dice.",
};

export const IN_TEXT: Remedies = {
  input: (name) => `Say which is meant: given(…, ${name} = …)`,
  roll: "Ask for its mean() or chance() instead.",
};

export function blankFault(subject: string, blank: Blank, remedies: Remedies, place?: Place): Fault {
  const { message, hint } = whyBlank(subject, blank, remedies);
  return new Fault("no-value", message, { place, hint });
}
