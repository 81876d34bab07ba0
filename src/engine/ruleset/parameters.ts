import type { Report } from "../../diagnostics/report.ts";
import { quoted, someOf, unknownWord } from "../../diagnostics/words.ts";
import { valueName } from "../formula/names.ts";
import { readSetting } from "./settings.ts";
import type { Names } from "./vocabulary.ts";
import type { Assignment } from "./written.ts";

/** Gives parameters the values that the campaign sets. */
export function setParameters({ values, choices }: Names, assignments: readonly Assignment[], report: Report): void {
  const parameters = [...values.values()].filter(({ kind }) => kind === "parameter").map(({ name }) => name);
  for (const { name, value } of assignments) {
    const named = values.get(valueName(name.text));
    if (named?.kind === "parameter") {
      named.default = report.attempt(() => readSetting({ choices }, named, value.text), value.place) ?? named.default;
      named.setAt = name.place;
    } else if (named) {
      const hint = "Only parameters can be set here. To change another value, write a rule that has it under replace.";
      report.error("unknown-parameter", name.place, `${quoted(name.text)} is a value, but not a parameter`, hint);
    } else {
      const hint =
        parameters.length > 0
          ? `The parameters are ${someOf(parameters, 60)}.`
          : "No rule of this campaign has parameters.";
      report.error(
        "unknown-parameter",
        name.place,
        unknownWord("parameter", name.text, parameters, valueName(name.text)),
        hint,
      );
    }
  }
}
