import type { Place } from "../diagnostics/place.ts";
import type { Axis, OddsFence, OddsSeries } from "../engine/ruleset/exhibits.ts";
import { optionalExpression, readAssignments, readExpression, readWording } from "./expressions.ts";
import { readAxis } from "./table-fence.ts";
import type { Yaml } from "./yaml.ts";

const SERIES_KEYS = ["formula", "given", "with", "without"] as const;
const KEYS = [
  "of",
  "with",
  "without",
  "given",
  "over",
  "across",
  "heading",
  "as",
  "show",
  "best",
  "fractions",
  "corner",
  "row_label",
  "caption",
  "note",
  "same",
  "for_each",
  "print",
] as const;

function readSeries(yaml: Yaml, label?: string): OddsSeries {
  if (!yaml.isMap) return { label, expression: readExpression(yaml), given: [], with: [], without: [] };
  const fields = yaml.fields(SERIES_KEYS);
  return {
    label,
    expression: readExpression(fields.formula),
    given: readAssignments(fields.given),
    with: fields.with.words(),
    without: fields.without.words(),
  };
}

function readAllSeries(of: Yaml): OddsSeries[] {
  if (of.isAbsent) of.required("of: 2d6");
  if (!of.isMap) return of.items().map((item) => readSeries(item));
  const isOne = !of.fields(["formula"], "ignored").formula.isAbsent;
  return isOne ? [readSeries(of)] : of.entries().map((entry) => readSeries(entry, entry.key.text));
}

export function readOddsFence(yaml: Yaml, place: Place): OddsFence | undefined {
  // A fence that holds nothing but a formula asks for its odds.
  const fields = yaml.isMap || yaml.isAbsent ? yaml.fields(KEYS) : undefined;
  const series = readAllSeries(fields?.of ?? yaml);
  const axis = (part: Yaml | undefined): Axis | undefined => (!part || part.isAbsent ? undefined : readAxis(part));
  if (series.length === 0) return undefined;
  const [on, off] = [fields?.with.words() ?? [], fields?.without.words() ?? []];
  return {
    kind: "odds",
    place,
    series: series.map((one) => ({ ...one, with: [...on, ...one.with], without: [...off, ...one.without] })),
    given: fields ? readAssignments(fields.given) : [],
    over: axis(fields?.over),
    across: axis(fields?.across),
    forEach: fields?.for_each.items().flatMap((item) => axis(item) ?? []) ?? [],
    heading: fields && optionalExpression(fields.heading),
    rowLabel: fields && optionalExpression(fields.row_label),
    corner: fields?.corner.text(),
    caption: fields && readWording(fields.caption),
    note: fields && readWording(fields.note),
    as: fields?.as.oneOf(["exactly", "at-least", "at-most", "summary"]) ?? "exactly",
    show: fields?.show.oneOf(["table", "chart", "both"]) ?? "table",
    best: fields?.best.oneOf(["highest", "lowest"]),
    fractions: fields?.fractions.flag() ?? false,
    same: fields?.same.flag() ?? false,
    print: fields?.print.flag() ?? true,
  };
}
