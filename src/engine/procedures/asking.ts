import { Fault } from "../../diagnostics/report.ts";
import type { Roller } from "../dice/roller.ts";
import type { Value } from "../formula/value.ts";
import type { Reader } from "../ruleset/procedure.ts";

/** Refuses a procedure that no rule of this campaign has woken. */
export function mustDefine(character: Reader, name: string): void {
  if (character.defines(name)) return;
  throw new Fault(
    "idle-procedure",
    `no rule of this campaign defines "${name}", so this procedure has nothing to go by`,
    {
      hint: "Turn on a rule that defines it.",
    },
  );
}

/** The character with a question's facts set and dice to roll. `answer` is a value that the question needs. */
export function asking(
  character: Reader,
  answer: string,
  facts: Readonly<Record<string, Value | undefined>>,
  roller: Roller,
): Reader {
  mustDefine(character, answer);
  const given = Object.entries(facts).filter((fact): fact is [string, Value] => fact[1] !== undefined);
  return character.given(Object.fromEntries(given)).rolling(roller);
}
