import type { Report } from "../../../diagnostics/report.ts";
import { quoted } from "../../../diagnostics/words.ts";
import type { Written, WrittenTable } from "../written.ts";
import { DICE_IN_HEADING, readBand } from "./bands.ts";
import { isDate } from "./dates.ts";

/** `#DIV/0!`, `#¿NOMBRE?` and their kin, the forms of `#N/A`, LibreOffice's `Err:502`, and a column too narrow. */
const ERROR_CELL =
  /^(?:#[¡¿]?\p{Lu}[\p{Lu}_/0. ]{2,}[!?]|#(?:N\/[ABD]|N\.[AB]\.?|NV|N\/D!|Н\/Д|I\/T|DIV\/0|SAKNAS|PUUTTUU)|(?:Err|Fehler|Erreur|Errore?) ?: ?5\d\d|#{3,})$/u;
const ROLL_HEADING = /^(?:(?:dice|die) ?)?(?:roll|die|dice)$/i;
/** How a spreadsheet shows a date with no year that it made of a band. People do not write 06-Jan. */
const BAND_AS_DATE = /^(?:[01]\d|20)(?:-|\. )\p{L}{3,4}\.?$/u;
const DATE_HEADING = /dat[aeu]|day|when|born|fecha|tag|jour|d[ií]a/i;
/** A spreadsheet counts days from 1900, and shows the count when a date's format is lost. These are 2000 to 2063. */
const DAY_COUNT = /^(?:3[6-9]|[45]\d)\d{3}$/;
/** Only bands of small numbers look like a day and a month. */
const MOST_IN_A_DATE = 100;

export const DATE_HINT = "Spreadsheets turn a band such as 4-5 into a date. Write it as 4 to 5.";

/** The dates among cells that should be bands, as their heading or their neighbours show. */
function datesAmong(cells: readonly Written[], heading: string, isKey: boolean): Written[] {
  const [, , sides] = DICE_IN_HEADING.exec(heading) ?? [];
  const isRolled = sides !== undefined || ROLL_HEADING.test(heading);
  const texts = [...new Set(cells.map(({ text }) => text))];
  const unread = texts.filter((text) => /\d/.test(text) && !readBand(text));
  const isBanded = (): boolean =>
    texts.some((text) => {
      const band = readBand(text);
      return band && band.low <= MOST_IN_A_DATE && (isKey || band.low !== band.high);
    });
  const isOnlyBands = (): boolean =>
    !DATE_HEADING.test(heading) &&
    unread.every((text) => BAND_AS_DATE.test(text)) &&
    unread.some((text) => text[0] === "0");
  const dates = new Set(unread.length > 0 && (isRolled || isBanded() || isOnlyBands()) ? unread.filter(isDate) : []);
  const isDayCount = (text: string): boolean => isKey && isRolled && (sides?.length ?? 0) < 4 && DAY_COUNT.test(text);
  return cells.filter(({ text }) => dates.has(text) || isDayCount(text));
}

/** The cells that were typed as bands and that a spreadsheet has made into dates. */
export function bandsMadeDates({ header, rows }: WrittenTable, keys: number): Written[] {
  return [
    ...datesAmong(header.slice(keys), "", false),
    ...header.flatMap(({ text }, at) =>
      datesAmong(
        rows.flatMap((row) => row[at] ?? []),
        text,
        at < keys,
      ),
    ),
  ];
}

export function dateMessage({ text }: Written): string {
  return `found ${quoted(text)}; expected a number or a band, and not a date`;
}

/** Reports what a spreadsheet has put in place of what was typed, and gives the cells that it made into dates. */
export function reportSpreadsheetDamage(table: WrittenTable, keys: number, report: Report): Written[] {
  for (const { text, place } of [table.header, ...table.rows].flat().filter(({ text }) => ERROR_CELL.test(text))) {
    const hint = "Mend its formula in the spreadsheet, or type the value, and save the file again.";
    report.error("table-cell", place, `found the spreadsheet error ${quoted(text)}; expected a value`, hint);
  }
  const dates = bandsMadeDates(table, keys);
  for (const cell of dates) report.error("table-band", cell.place, dateMessage(cell), DATE_HINT);
  return dates;
}
