import type { Character } from "../../character/character.ts";
import type { Entries } from "../../character/entries.ts";
import { STATE_FIELD, writeState } from "../../character/sheet-state.ts";
import type { Diagnostic } from "../../diagnostics/report.ts";
import { listed, quoted } from "../../diagnostics/words.ts";
import { ACTIONS } from "../../documents/sheet/script/compile.ts";
import { isWorkedTick, TICK_MARK } from "../../documents/sheet/ticks.ts";
import { readBlank } from "../../pdf/form/blank.ts";
import type { Field } from "../../pdf/form/field.ts";
import { loadFormFont } from "../../pdf/form/font.ts";
import { makeStationery, type Stationery } from "../../pdf/form/stationery.ts";
import { type Copy, writeForm } from "../../pdf/form/write.ts";
import { NAME } from "../../ruleset/ruleset.ts";
import { SEED_FIELD, type Sheet } from "../../ruleset/sheet/model.ts";
import { emptyFields, filledFields, scriptedFields } from "./fields.ts";
import type { SheetKit } from "./kit.ts";
import { RECORD_FIELD, SHEET_FORMAT, SHEET_KEYWORDS, TITLE_ENDING, writeRecord } from "./record.ts";
import { NO_RESULTS, resultsOf, unsteadyWarning } from "./results.ts";

export interface FillOptions {
  /** Ink alone, for printing. It cannot be filled in or read back. */
  readonly flat?: boolean;
}

export interface FilledSheets {
  readonly pdf: Uint8Array;
  /** Warnings, such as of letters that the font lacks, ready for `report.add`. */
  readonly problems: readonly Diagnostic[];
}

interface Prepared {
  readonly stationery: Stationery;
  /** Empty, as a lone character has them. */
  readonly fields: readonly Field[];
  /** The names of the ticks that are worked out. */
  readonly ticks: readonly string[];
}

const NOBODY: Character = { entries: new Map(), rolls: [] };
const preparations = new WeakMap<SheetKit, Promise<Prepared>>();

async function prepare({ ruleset, printed, font, script }: SheetKit): Promise<Prepared> {
  const sheet = ruleset.sheet as Sheet;
  const fields = scriptedFields(emptyFields(sheet, printed.order), script, "");
  return {
    fields,
    ticks: sheet.fields.filter(isWorkedTick).map(({ name }) => name),
    stationery: makeStationery(await readBlank(printed.pdf), loadFormFont(font), script.text, fields),
  };
}

function nameOf({ entries }: Character, at: number): string {
  return entries.get(NAME)?.trim() || `Character ${at + 1}`;
}

/**
 * Whether an entry with no box is a figure that the rules know, such as a roll or the level at which play began. It
 * travels in the record. Anything else may be a player's, from a box that has gone, and is printed.
 */
function isBookkeeping({ values }: SheetKit["ruleset"], name: string): boolean {
  return values.get(name)?.type.kind === "number";
}

function copyOf(kit: SheetKit, prepared: Prepared, character: Character, worked: Entries, parent?: string): Copy {
  const { fields, ticks, stationery } = prepared;
  const { ruleset, script, campaign } = kit;
  const prefix = parent ? `${parent}.` : "";
  const typed = new Map([...character.entries].filter(([, text]) => text.trim() !== ""));
  if (character.seed !== undefined) typed.set(SEED_FIELD, character.seed);
  const state = writeState({ worked, typedOver: new Set([...worked.keys()].filter((name) => typed.has(name))) });
  const extra = [...typed].filter(([name]) => !stationery.boxes.has(name) && !ruleset.values.get(name)?.secret);
  const ofNobody = { format: SHEET_FORMAT, campaign, ticks, extra: [], rolls: [] };
  const record = writeRecord({ ...ofNobody, extra, rolls: [...character.rolls] });
  const shown = new Map([...worked, ...typed]);
  for (const name of ticks) if (shown.get(name) === "yes") shown.set(name, TICK_MARK);
  return {
    parent,
    fields: filledFields(parent ? scriptedFields(fields, script, prefix) : fields, shown),
    hidden: [
      { name: STATE_FIELD, value: state, calculate: ACTIONS.state(prefix) },
      { name: RECORD_FIELD, value: record, cleared: writeRecord(ofNobody) },
    ],
    passages: extra.filter(([name]) => !isBookkeeping(ruleset, name)).map(([heading, text]) => ({ heading, text })),
  };
}

/** One PDF with a sheet for each character, or the blank sheet if there are none. */
export async function fillSheets(
  kit: SheetKit,
  characters: readonly Character[],
  { flat }: FillOptions = {},
): Promise<FilledSheets> {
  if (!preparations.has(kit)) preparations.set(kit, prepare(kit));
  const prepared = await (preparations.get(kit) as Promise<Prepared>);
  const filled = characters.length > 0 ? characters : [NOBODY];
  const warnings: Diagnostic[] = [];
  function* copies(): Generator<Copy> {
    for (const [at, character] of filled.entries()) {
      const parent = filled.length > 1 ? `c${at}` : undefined;
      const title = nameOf(character, at);
      // A blank sheet may be printed for a pencil, so it shows no result until something is typed.
      const { worked, unsteady } = character === NOBODY ? NO_RESULTS : resultsOf(kit.ruleset, character.entries);
      if (unsteady.length > 0 && !flat) warnings.push(unsteadyWarning(title, unsteady));
      yield { ...copyOf(kit, prepared, character, worked, parent), title };
    }
  }
  const { pdf, problems } = writeForm({
    stationery: prepared.stationery,
    copies: copies(),
    title: kit.title + TITLE_ENDING,
    language: kit.language,
    keywords: SHEET_KEYWORDS,
    flat,
  });
  // Text too long for its box is on an added page, so only missing letters need a warning.
  const missing = problems.flatMap((problem): Diagnostic[] => {
    if (problem.kind !== "missing-glyphs") return [];
    const where = `${quoted(problem.field)} of ${nameOf(filled[problem.copy] as Character, problem.copy)}`;
    const message = `the sheet's font lacks ${listed(problem.letters.map(quoted))}, in ${where}`;
    const hint = `Each is drawn as a box${flat ? "" : ", though the text is kept whole"}. The font has Latin, Greek and Cyrillic.`;
    return [{ severity: "warning", code: "missing-letter", message, hint }];
  });
  return { pdf, problems: [...warnings, ...missing] };
}
