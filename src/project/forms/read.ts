import type { RecordedRoll } from "../../character/character.ts";
import { readState, type SheetState, STATE_FIELD } from "../../character/sheet-state.ts";
import { Fault } from "../../diagnostics/report.ts";
import { TICK_MARK } from "../../documents/sheet/ticks.ts";
import { readForm, type SavedForm } from "../../pdf/form/read.ts";
import { SEED_FIELD } from "../../ruleset/sheet/model.ts";
import type { CampaignMark } from "./kit.ts";
import { RECORD_FIELD, recordSchema, SHEET_FORMAT, SHEET_KEYWORDS, type SheetRecord, TITLE_ENDING } from "./record.ts";

export interface SavedSheet {
  /** Every box by its bare name, empty and worked-out ones too. `isTypedOver` tells which results are the player's. */
  readonly fields: Map<string, string>;
  readonly state: SheetState;
  readonly seed?: string;
  /** The character's entries that have no field. */
  readonly extra: Map<string, string>;
  readonly rolls: readonly RecordedRoll[];
}

export interface SavedSheets {
  readonly format: number;
  readonly campaign: CampaignMark;
  readonly sheets: readonly SavedSheet[];
}

const SAVE = 'Use the fillable sheet, and keep it with "Save" or "Download", not "Print".';
const REFUSALS = {
  "not-pdf": ["foreign", "is not a PDF, so it is not a Rulefold character sheet", "Give a sheet that Rulefold made."],
  foreign: ["foreign", "is not a Rulefold character sheet", "Only sheets that Rulefold made can be read."],
  fieldless: [
    "foreign",
    "is not a Rulefold character sheet: it has no form fields",
    `If it was one, it has been printed to PDF or scanned. ${SAVE}`,
  ],
  flat: [
    "flattened",
    "is a flattened sheet, which has no fields to read",
    `--flat and "Print to PDF" leave only ink. ${SAVE}`,
  ],
  encrypted: ["encrypted", "is encrypted", "Save a copy with no password or protection, and give that."],
  truncated: ["truncated", "is truncated: its end is missing", "Download, copy or save it again."],
  damaged: ["damaged", "is damaged, and cannot be read", "Save it again from the viewer, or use an earlier copy."],
} as const;

function refusal(path: string, why: keyof typeof REFUSALS): Fault {
  const [code, message, hint] = REFUSALS[why];
  return new Fault(`sheet-${code}`, `${path} ${message}`, { hint });
}

/** Printing to PDF loses the keywords, but tends to keep the title or else the sheet's pair of typefaces. */
function looksLikeOurs({ keywords, title, fonts }: SavedForm): boolean {
  const hasFaces = ["AlegreyaSans", "SourceSans3"].every((face) => fonts.some((name) => name.includes(face)));
  return keywords.includes(SHEET_KEYWORDS) || title.endsWith(TITLE_ENDING) || hasFaces;
}

function recordFrom(text: string, path: string): SheetRecord {
  let data: { format?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch {
    throw refusal(path, "damaged");
  }
  if (typeof data?.format === "number" && data.format > SHEET_FORMAT) {
    const message = `${path} is a sheet of a newer format (${data.format}) than this Rulefold reads (${SHEET_FORMAT})`;
    throw new Fault("sheet-newer", message, { hint: "Update Rulefold." });
  }
  const record = recordSchema.safeParse(data);
  if (!record.success) throw refusal(path, "damaged");
  return record.data;
}

/** Each character's fields by their bare names, in the order of the file. */
function byCharacter(values: SavedForm["values"]): Map<string, string>[] {
  const groups = new Map<string, Map<string, string>>();
  for (const [name, text] of values) {
    const prefix = name.slice(0, name.lastIndexOf(".") + 1);
    groups.set(prefix, (groups.get(prefix) ?? new Map()).set(name.slice(prefix.length), text));
  }
  return [...groups.values()].filter((fields) => fields.has(RECORD_FIELD));
}

/** Reads the characters in a saved sheet. `path` names the file in messages. */
export async function readSheets(bytes: Uint8Array, path: string): Promise<SavedSheets> {
  const form = await readForm(bytes);
  if (typeof form === "string") throw refusal(path, form);
  const found = byCharacter(form.values).map((fields) => {
    const record = recordFrom(fields.get(RECORD_FIELD) ?? "", path);
    const state = readState(fields.get(STATE_FIELD) ?? "");
    fields.delete(RECORD_FIELD);
    fields.delete(STATE_FIELD);
    for (const name of record.ticks) if (fields.get(name) === TICK_MARK) fields.set(name, "yes");
    const extra = new Map(record.extra.filter(([name]) => !fields.has(name)));
    return { record, sheet: { fields, state, seed: fields.get(SEED_FIELD) || undefined, extra, rolls: record.rolls } };
  });
  const [first] = found;
  if (!first) throw refusal(path, form.values.size > 0 ? "foreign" : looksLikeOurs(form) ? "flat" : "fieldless");
  return { format: first.record.format, campaign: first.record.campaign, sheets: found.map(({ sheet }) => sheet) };
}
