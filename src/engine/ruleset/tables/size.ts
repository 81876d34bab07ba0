import type { Place } from "../../../diagnostics/place.ts";
import type { Report } from "../../../diagnostics/report.ts";

export const MOST_DATA_CELLS = 200_000;

/** Whether a data table of this many cells is read. If not, that is reported. */
export function hasRoomFor(cells: number, place: Place, report: Report): boolean {
  if (cells <= MOST_DATA_CELLS) return true;
  const hint = "Split it into several tables, and delete the columns that no formula reads.";
  report.error("limit", place, `this table has more than ${MOST_DATA_CELLS} cells`, hint);
  return false;
}
