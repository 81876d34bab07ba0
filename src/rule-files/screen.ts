import { quoted } from "../diagnostics/words.ts";
import { FORMATS } from "../engine/formula/show.ts";
import type {
  CardContent,
  CardDefinition,
  ScreenDefinition,
  ShownColumn,
} from "../engine/ruleset/screen-definition.ts";
import { readWording } from "./expressions.ts";
import { GRID_KEYS, gridFrom } from "./table-fence.ts";
import type { Yaml } from "./yaml.ts";

const PLACING = ["topic", "spare", "merge", "about", "note_about"] as const;
const TITLES = ["caption", "note"] as const;

function readShownColumn(entry: Yaml): ShownColumn {
  if (!entry.isMap) return { id: entry.key, label: entry.text() };
  const { label, format } = entry.fields(["label", "format"]);
  return { id: entry.key, label: label.text(), format: format.oneOf(FORMATS) };
}

function readContent(entry: Yaml): CardContent | undefined {
  const { key } = entry;
  const { place } = key;
  if (!entry.isMap) return { kind: "reference", place, id: entry.located() ?? key, columns: [] };
  const seen = entry.fields([...TITLES, "rows", "across", "cell", "lines", "notes_of"], "ignored");
  if ([seen.rows, seen.across, seen.cell].some(({ isAbsent }) => !isAbsent))
    return gridFrom(entry.fields([...PLACING, ...GRID_KEYS]), place);
  const titles = { caption: readWording(seen.caption), note: readWording(seen.note) };
  if (!seen.lines.isAbsent || !seen.notes_of.isAbsent) {
    const fields = entry.fields([...PLACING, ...TITLES, "lines", "notes_of"]);
    const lines = fields.lines.entries().map((line) => {
      const { text, about } = line.isMap ? line.fields(["text", "about"]) : { text: line, about: undefined };
      const words = readWording(text.required(`${line.key.text}: Roll 2d6.`)) ?? [];
      return { label: line.key.text, text: words, about: about?.words() ?? [] };
    });
    return { kind: "lines", ...titles, lines, notesOf: fields.notes_of.located() };
  }
  // The keys of the other kinds of card are named too, so that a slip in one of them is recognised.
  const { table, columns } = entry.fields([...PLACING, ...TITLES, "table", "columns", "rows", "lines", "notes_of"]);
  const shown = columns.isList ? columns.words().map((id) => ({ id })) : columns.entries().map(readShownColumn);
  return { kind: "reference", place, ...titles, id: table.located() ?? key, columns: shown };
}

function readCard(entry: Yaml): CardDefinition[] {
  if (entry.isList) {
    const hint = "Give it the id of a table, or keys such as caption and lines.";
    entry.report.error("bad-value", entry.place, `the card ${quoted(entry.key.text)} is a list`, hint);
    return [];
  }
  const content = readContent(entry);
  const fields = entry.isMap ? entry.fields(PLACING, "ignored") : undefined;
  const placing = { topic: fields?.topic.text(), spare: fields?.spare.flag() ?? false };
  const abouts = { about: fields?.about.words() ?? [], noteAbout: fields?.note_about.words() ?? [] };
  return content ? [{ id: entry.key, ...placing, ...abouts, merge: fields?.merge.flag() ?? false, content }] : [];
}

/** A plain list, whether under `screen` or under `show`, is of tables' ids. */
function readCards(yaml: Yaml): CardDefinition[] {
  if (yaml.isMap) return yaml.entries().flatMap(readCard);
  return yaml.words().map((id) => ({
    id,
    spare: false,
    merge: false,
    about: [],
    noteAbout: [],
    content: { kind: "reference", place: id.place, id, columns: [] },
  }));
}

export function readScreen(yaml: Yaml): ScreenDefinition {
  if (!yaml.isMap) return { show: readCards(yaml), hide: [] };
  const { show, hide } = yaml.fields(["show", "hide"]);
  return { show: readCards(show), hide: hide.words() };
}
