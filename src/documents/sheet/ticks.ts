import type { SheetField } from "../../engine/ruleset/sheet/model.ts";

export const TICK_MARK = "✓";

/**
 * A tick that is worked out is a text field that shows `TICK_MARK`. Viewers cannot be relied on to calculate a
 * checkbox, and in text a player can also answer "no".
 */
export function isWorkedTick({ kind, meaning }: SheetField): boolean {
  return kind === "checkbox" && meaning.role === "formula";
}

/** Whether it is a square to click. */
export function isSquare(field: SheetField | undefined): boolean {
  return field?.kind === "checkbox" && !isWorkedTick(field);
}
