import type { Ruleset } from "../../ruleset/ruleset.ts";
import type { SheetBox } from "../../ruleset/sheet/model.ts";
import type { Difference } from "./version.ts";

/** The label of each box and column on the sheet, by a name that outlasts a move or a new label. */
function boxesOf({ sheet }: Ruleset): Map<string, string> {
  const entry = (label: string, box: SheetBox | undefined): [string, string] => [
    box?.fields[0]?.box ?? label,
    label || (box?.fields[0]?.label ?? ""),
  ];
  return new Map(
    (sheet?.panels ?? []).flatMap(({ boxes, table }) => [
      ...boxes.map((box) => entry(box.label, box)),
      ...(table?.columns ?? []).map(({ label }, at) => entry(label, table?.rows[0]?.cells[at])),
    ]),
  );
}

export function sheetDifferences(before: Ruleset, after: Ruleset): Difference[] {
  const [old, now] = [boxesOf(before), boxesOf(after)];
  const only = (these: Map<string, string>, those: Map<string, string>): string[] => [
    ...new Set([...these].flatMap(([name, label]) => (label && !those.has(name) ? label : []))),
  ];
  return [
    { subject: "New boxes", details: only(now, old) },
    { subject: "Boxes removed", details: only(old, now) },
  ].filter(({ details }) => details.length > 0);
}
