import type { Sheet, SheetBox, SheetPanel } from "../../engine/ruleset/sheet/model.ts";
import { isWorked } from "./retell.ts";
import { holdsFigures } from "./view.ts";

/** How what is typed in a field is set. */
export interface Lettering {
  readonly align: "left" | "centre";
  /** In points. */
  readonly fontSize: number;
}

export const SMALL_PRINT: Lettering = { align: "left", fontSize: 7 };

function letteringOf(box: SheetBox, { style, table }: SheetPanel): Lettering {
  if (box.lines > 1) return { align: "left", fontSize: 9 };
  const isTile = style === "tiles" && !table && box.fields.length === 1;
  if (isTile) return { align: "centre", fontSize: holdsFigures(box) ? (box.bold ? 16 : 13) : 10 };
  const centred = table ? holdsFigures(box) || isWorked(box) || table.turned : style === "list";
  return { align: centred ? "centre" : "left", fontSize: box.bold ? 12 : 10 };
}

/** By the name of each field in a panel. */
export function letteringsOf({ panels }: Sheet): Map<string, Lettering> {
  return new Map(
    panels.flatMap((panel) =>
      [...panel.boxes, ...(panel.table?.rows.flatMap(({ cells }) => cells) ?? [])].flatMap((box) =>
        box.fields.map(({ name }) => [name, letteringOf(box, panel)] as const),
      ),
    ),
  );
}
