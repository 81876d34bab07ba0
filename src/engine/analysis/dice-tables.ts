import type { Report } from "../../diagnostics/report.ts";
import { listed, quoted } from "../../diagnostics/words.ts";
import { type Band, bandFaults, describeBand } from "../ruleset/tables/bands.ts";
import { bandsMadeDates, DATE_HINT, dateMessage } from "../ruleset/tables/spreadsheet-damage.ts";
import type { Written, WrittenTable } from "../ruleset/written.ts";
import { bandsOfKeys, type Die, dieOf, startsAtZero } from "./dice-keys.ts";

type Key = Written & { readonly band: Band };

/** The keys of one roll, which may run over several columns or tables. */
interface Roll {
  readonly die: Die;
  readonly keys: Key[];
  /** Some key could not be read, so what seems missing may be there. */
  unsure: boolean;
}

const LEAST_SHARE_OF_NUMBERS = 0.6;
const MOST_TRIED = 2000;

function rollIn({ header, rows }: WrittenTable, column: number): Roll | undefined {
  const heading = header[column] as Written;
  const named = dieOf(heading.text);
  const cells = rows.flatMap((row) => row[column] ?? []).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  // Past the first column, dice in a heading are more often damage or a duration than something to look up.
  if (
    !named ||
    cells.length < 2 ||
    (column > 0 && heading.text.replace(named.name, "").replace(/roll|\W/gi, "") !== "")
  )
    return undefined;
  const texts = cells.map(({ text }) => text);
  const bands = bandsOfKeys(texts, named);
  if (bands.filter(Boolean).length < cells.length * LEAST_SHARE_OF_NUMBERS) return undefined;
  const keys = cells.flatMap((cell, at) => (bands[at] ?? []).map((band) => ({ ...cell, band })));
  const fromZero =
    /^10+$/.test(`${named.most}`) && startsAtZero(texts) && keys.every(({ band }) => band.high < named.most);
  return {
    die: fromZero ? { ...named, least: 0, most: named.most - 1 } : named,
    keys,
    unsure: bands.includes(undefined),
  };
}

/** A long table is often set as two halves, side by side or one after the other. */
function continues(roll: Roll, before: Roll): boolean {
  const reached = before.keys.reduce((most, { band }) => Math.max(most, band.high), -Infinity);
  const isApart = bandFaults([...before.keys, ...roll.keys]).every(({ kind }) => kind !== "overlap");
  const follows = reached < before.die.most && (roll.keys[0]?.band.low ?? 0) > roll.die.least;
  return roll.die.name.toLowerCase() === before.die.name.toLowerCase() && (follows || isApart);
}

/** The part of a band that the dice can give. */
function rollable({ low, high }: Band, { canRoll }: Die): Band | undefined {
  const numbers = Array.from(
    { length: Math.min(MOST_TRIED, Math.max(0, Math.floor(high - low) + 1)) },
    (_, at) => low + at,
  ).filter(canRoll);
  return numbers[0] === undefined
    ? undefined
    : { low: numbers[0], high: high - low < MOST_TRIED ? (numbers.at(-1) as number) : high };
}

function reportGaps({ die, keys }: Roll, report: Report): void {
  const sorted = keys.toSorted((a, b) => a.band.low - b.band.low);
  const [first, last] = [sorted[0] as Key, sorted.reduce((a, b) => (b.band.high > a.band.high ? b : a))];
  const gaps = [
    { numbers: { low: die.least, high: first.band.low - 1 }, row: first },
    ...bandFaults(keys).filter(({ kind }) => kind === "gap"),
    { numbers: { low: last.band.high + 1, high: die.most }, row: last },
  ].flatMap(({ numbers, row }) => {
    const missing = rollable(numbers, die);
    return missing ? [{ missing, row }] : [];
  });
  if (!gaps[0]) return;
  const message = `this ${die.name} table has a gap: no row for ${listed(
    gaps.map(({ missing }) => describeBand(missing)),
    "or",
  )}`;
  report.warn(
    "table-gap",
    gaps[0].row.place,
    message,
    "Add the row, or widen the band beside it. Has a row run into the one above?",
  );
}

function reportRoll(roll: Roll, report: Report): void {
  const { die, keys } = roll;
  for (const { text, place } of keys.filter(({ band }) => band.low > band.high)) {
    report.warn("table-band", place, `the band ${quoted(text)} runs backwards`, "Put the lower number first.");
    roll.unsure = true;
  }
  for (const { kind, numbers, row, before } of bandFaults(keys.filter(({ band }) => band.low <= band.high))) {
    if (kind !== "overlap") continue;
    const message = `this ${die.name} table has an overlap: ${describeBand(numbers)} is in both ${quoted(before.text)} (line ${before.place.line}) and ${quoted(row.text)}`;
    report.warn("table-overlap", row.place, message, "Narrow one of the two bands.");
  }
  if (!roll.unsure) reportGaps(roll, report);
}

/** Warns of gaps and overlaps in the columns that are headed by dice, in the tables of one file. */
export function checkDiceTables(tables: readonly WrittenTable[], report: Report): void {
  for (const table of tables.filter(({ header }) => dieOf(header[0]?.text ?? ""))) {
    const keyColumn = { header: table.header.slice(0, 1), rows: table.rows };
    for (const cell of bandsMadeDates(keyColumn, 1))
      report.warn("table-band", cell.place, dateMessage(cell), DATE_HINT);
  }
  const rolls: Roll[] = [];
  for (const roll of tables.flatMap((table) => table.header.flatMap((_, column) => rollIn(table, column) ?? []))) {
    const before = rolls.at(-1);
    if (before && continues(roll, before)) {
      before.keys.push(...roll.keys);
      before.unsure ||= roll.unsure;
    } else rolls.push(roll);
  }
  for (const roll of rolls) reportRoll(roll, report);
}
