import { describePlace } from "../../../diagnostics/place.ts";
import type { Report } from "../../../diagnostics/report.ts";
import { quoted } from "../../../diagnostics/words.ts";
import { nameKey, valueName } from "../../formula/names.ts";
import type { Written } from "../written.ts";
import { type Band, bandFaults, describeBand, readBand } from "./bands.ts";
import type { Cell, Row } from "./table.ts";

export function rowKey(keys: readonly (Written | undefined)[]): string {
  return keys
    .map((key) => {
      const band = readBand(key?.text ?? "");
      return band ? describeBand(band) : nameKey(key?.text ?? "");
    })
    .join("\n");
}

export function checkHeader(header: readonly Written[], keys: number, report: Report): void {
  const seen = new Set<string>();
  header.forEach(({ text, place }, at) => {
    const id = /^[-−+]?\d+$/.test(text) ? text : valueName(text);
    if (id === "" && at >= keys) {
      report.error(
        "table-header",
        place,
        `column ${at + 1} has no heading`,
        "Formulas find a column by its heading, so give it one.",
      );
    } else if (id !== "" && seen.has(id)) {
      report.error(
        "table-header",
        place,
        `two columns are headed ${quoted(text)}`,
        "Give each column its own heading.",
      );
    }
    seen.add(id);
  });
}

function checkBands(id: string, cells: readonly (Cell & { readonly band: Band })[], report: Report): void {
  for (const { band, text, place } of cells) {
    if (band.low <= band.high) continue;
    report.error("table-band", place, `the band ${quoted(text)} runs backwards`, "Put the lower number first.");
  }
  for (const { kind, numbers, row, before } of bandFaults(cells.filter(({ band }) => band.low <= band.high))) {
    const between = `${quoted(before.text)} (line ${before.place.line}) and ${quoted(row.text)}`;
    if (kind === "gap") {
      const message = `the table ${quoted(id)} has a gap: no row for ${describeBand(numbers)}, between ${between}`;
      report.error("table-gap", row.place, message, "Widen one of the two bands, or add a row.");
    } else {
      const message = `the table ${quoted(id)} has an overlap: ${describeBand(numbers)} is in both ${between}`;
      report.error("table-overlap", row.place, message, "Narrow one of the two bands.");
    }
  }
}

/** Among bands, a key that starts like one but is none would be a row that no number finds. */
function reportStrayKeys(keys: readonly Cell[], dates: readonly Written[], report: Report): boolean {
  const banded = keys.some(({ band }) => band && band.low !== band.high);
  const reported = new Set(dates.map(({ place }) => place));
  const others = keys.filter(({ place }) => !reported.has(place));
  const strays = others.filter(({ band, text }) => !band && banded && /^\W?\d/.test(text));
  for (const { text, place } of strays) {
    const hint = "A band is written like 4–5, 15+ or 2 or less.";
    report.error("table-band", place, `found ${quoted(text)}; expected a number or a band, as in the other rows`, hint);
  }
  return strays.length > 0 || others.length < keys.length;
}

/** `dates` are the cells that have been reported as dates. */
export function checkKeys(
  id: string,
  rows: readonly Row[],
  keys: number,
  dates: readonly Written[],
  report: Report,
): void {
  const seen = new Map<string, Cell>();
  const groups = new Map<string, (Cell & { band: Band })[]>();
  for (const row of rows) {
    const last = row[keys - 1] as Cell;
    const key = rowKey(row.slice(0, keys));
    const twin = seen.get(key);
    seen.set(key, twin ?? last);
    if (last.text === "") report.error("table-key", last.place, "this row has no key", "Fill in its first cell.");
    else if (twin) {
      const message = `the table ${quoted(id)} has an overlap: ${quoted(last.text)} already has a row, at ${describePlace(twin.place)}`;
      report.error(
        "table-overlap",
        last.place,
        message,
        "Remove one. If two columns together make the key, set keys: 2 under tables.",
      );
    } else if (last.band) {
      const group = rowKey(row.slice(0, keys - 1));
      if (!groups.has(group)) groups.set(group, []);
      groups.get(group)?.push({ ...last, band: last.band });
    }
  }
  const lastKeys = rows.map((row) => row[keys - 1] as Cell);
  if (reportStrayKeys(lastKeys, dates, report)) return;
  // Keys that are all single numbers, such as 4, 6 and 8, are a list of cases and may skip.
  const banded = [...groups.values()].filter((cells) => cells.some(({ band }) => band.low !== band.high));
  for (const cells of banded) checkBands(id, cells, report);
}
