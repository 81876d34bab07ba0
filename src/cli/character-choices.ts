import { fieldsByName } from "../character/json-values.ts";
import { Fault, type Report } from "../diagnostics/report.ts";
import { unknownWord } from "../diagnostics/words.ts";
import { valueName } from "../formula/names.ts";
import { readLevel } from "../procedures/pregen/career.ts";
import { LEVEL, type Ruleset } from "../ruleset/ruleset.ts";
import { readSetting } from "../ruleset/settings.ts";
import { assignmentsFrom } from "./question.ts";

/** What `--set` gives, by the name of a value or a box. Undefined when the report has gained an error. */
export function readChoices(
  ruleset: Ruleset,
  settings: readonly string[] | undefined,
  report: Report,
): Map<string, string> | undefined {
  const fields = fieldsByName(ruleset);
  const read = ({ name: written, value }: ReturnType<typeof assignmentsFrom>[number]): [string, string] => {
    const name = valueName(written.text);
    const meaning = fields.get(name)?.meaning;
    const named = ruleset.values.get(meaning?.role === "input" ? meaning.value : name);
    const { place } = written;
    if (!named && !meaning) {
      const message = unknownWord("name", written.text, [...fields.keys(), ...ruleset.values.keys()], name);
      throw new Fault("unknown-name", message, { place, hint: "Set a value of the rules, or a box of the sheet." });
    }
    if (named?.secret) {
      const hint = "Secrets are rolled from --gm-seed, and are on the roster alone.";
      throw new Fault("secret", `${name} is for the GM only, so a character cannot hold it`, { place, hint });
    }
    const text = value.text.trim();
    // A level may have steps past the limit: 12+2.
    if (name === LEVEL && text !== "") readLevel(text);
    else if (named && text !== "") readSetting(ruleset, named, text);
    return [name, text];
  };
  return report.unlessFailing((own) => {
    const pairs = assignmentsFrom(settings).map((each) => own.attempt(() => read(each), each.value.place));
    return new Map(pairs.filter((pair) => pair !== undefined));
  });
}
