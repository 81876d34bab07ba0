import type { Place } from "../diagnostics/place.ts";
import type { Example } from "../engine/ruleset/exhibits.ts";
import { expressionFrom, readAssignments, readWording, readWritten } from "./expressions.ts";
import type { Yaml } from "./yaml.ts";

export function readExample(yaml: Yaml, place: Place): Example {
  const fields = yaml.fields(["title", "text", "game", "with", "given", "dice", "expect", "print"]);
  const expect = fields.expect
    .required("expect: { level + 1: 2 }")
    .entries()
    .flatMap((entry) => {
      const result = readWritten(entry.required(`${entry.key.text}: 2`));
      return result ? [{ expression: expressionFrom(entry.key), result }] : [];
    });
  const faces = fields.dice.items().flatMap((item) => item.number() ?? []);
  return {
    kind: "example",
    place,
    title: fields.title.text(),
    text: readWording(fields.text),
    game: fields.game.located(),
    with: fields.with.words(),
    given: readAssignments(fields.given),
    dice: fields.dice.isAbsent ? undefined : { faces, place: fields.dice.place },
    expect,
    print: fields.print.flag() ?? true,
  };
}
