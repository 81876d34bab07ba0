import { Fault } from "../../../diagnostics/report.ts";
import { listed, quoted } from "../../../diagnostics/words.ts";
import type { Box, Field } from "./field.ts";

function refuse(code: string, names: readonly string[], message: string, hint: string): void {
  if (names.length > 0) throw new Fault(code, `${message} ${listed([...new Set(names)].map(quoted))}`, { hint });
}

export function checkFields(fields: readonly Field[], boxes: ReadonlyMap<string, Box>): void {
  const names = fields.map((field) => field.name);
  const lastUse = new Map(names.map((name, at) => [name, at]));
  refuse(
    "form-field-name",
    names.filter((name) => name === "" || name.includes(".")),
    "a field on the sheet cannot be named",
    "Give it a name with no full stop in it.",
  );
  refuse(
    "form-field-repeated",
    names.filter((name, at) => lastUse.get(name) !== at),
    "the sheet has more than one field named",
    "Give each field a name of its own.",
  );
  refuse(
    "form-box-missing",
    names.filter((name) => !boxes.has(name)),
    "the printed sheet has no box for",
    "Each field needs a link in the template that has a width and a height, and lies on the page.",
  );
  refuse(
    "form-field-missing",
    [...boxes.keys()].filter((name) => !lastUse.has(name)),
    "the sheet has a box but no field for",
    "Remove the link from the template, or correct its name.",
  );
}
