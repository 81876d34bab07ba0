import { quoted } from "../../diagnostics/words.ts";
import type { Plugin, Reading } from "../plugin.ts";
import { DEFINITION_MARK, noteUses } from "../secrets/variables.ts";
import type { Edit, SourceText } from "../source-text.ts";
import { workOut } from "./brew-arithmetic.ts";

const NAME = String.raw`\[(?![\^!\s]*\]|[\^!])([^[\]\n]{1,200})\]`;
const IN_BRACKETS = String.raw`\(((?:[^()\n]|\((?:[^()\n]|\((?:[^()\n]|\([^()\n]{0,200}\)){0,200}\)){0,200}\)){1,1000})\)`;
/** A value runs on to the next empty line, but not into another definition or past the edge of a box. */
const MORE_LINES = String.raw`(?:\n(?![$!]?\[[^\n]{1,200}\]:| *(?:\{\{|\}\}|<|:::|>|\[!)) *\S.*){0,200}`;
const MENTION = new RegExp(
  String.raw`^[$!]?${NAME}:(.*)(${MORE_LINES})|(?<![\\[])([$!]?)${NAME}(?:${IN_BRACKETS}|${NAME})?`,
  "gm",
);
const CALL = new RegExp(String.raw`\$${NAME}`, "g");
const ADDRESS = /^\S+(?: ["'(].*["')])?$/;
/** How far one variable may wait on others that are defined below it. */
const MOST_PASSES = 12;
/** In characters. Values that each repeat the last would otherwise fill the memory. */
const [LONGEST_VALUE, MOST_FILLED] = [20_000, 2_000_000];

/** A definition, a call, or both at once as in `$[name](value)`. */
interface Mention {
  readonly start: number;
  readonly end: number;
  readonly name: string;
  readonly given?: string;
  /** `$` prints the value, `!` makes a picture of it, and no sign a link. Absent if nothing is printed. */
  readonly sign?: string;
  /** The words of a link or picture. */
  readonly words?: string;
}

interface Value {
  readonly text: string;
  /** The offsets of the definitions that it comes from. */
  readonly from: readonly number[];
}

const tidied = (name: string): string => name.trim().replace(/\s+/g, " ");

function mentionsIn(source: SourceText): Mention[] {
  const called = new Set(source.find(CALL).map(([, name = ""]) => tidied(name)));
  const mentions: Mention[] = [];
  const pattern = new RegExp(MENTION);
  for (let match = pattern.exec(source.text); match; match = pattern.exec(source.text)) {
    const {
      0: typed,
      1: defined,
      2: first = "",
      3: more = "",
      4: sign,
      5: words = "",
      6: given,
      7: label,
      index: start,
    } = match;
    const name = tidied(defined ?? (sign === "$" ? words : (label ?? words)));
    // Lines that would be printed nowhere else are not taken for a part of the value.
    const runsOn =
      first.trim() === "" || (called.has(name) && Number.isNaN(Number(first)) && !more.includes(`$[${name}`));
    const unread = defined ? (runsOn ? 0 : more.length) : sign === "$" && label ? label.length + 2 : 0;
    const end = start + typed.length - unread;
    pattern.lastIndex = end;
    if (source.isCode(start)) continue;
    const value = (first + (runsOn ? more : "")).trim();
    if (!defined) mentions.push({ start, end, name, given: given?.trim(), sign, words });
    else if (value) mentions.push({ start, end, name, given: value });
  }
  return mentions;
}

/** The value at each mention: the last one given above it, or else the last in the whole brew. */
function valuesAt(mentions: readonly Mention[]): (Value | undefined)[] {
  let hoisted = new Map<string, Value | undefined>();
  for (let pass = 1; ; pass++) {
    const known = new Map<string, Value | undefined>();
    let room = MOST_FILLED;
    const values = mentions.map(({ start, name, given, sign }) => {
      const from = new Set(given === undefined ? [] : [start]);
      const lookUp = (each: string): string | undefined => {
        const value = known.has(each) ? known.get(each) : hoisted.get(each);
        room -= (value?.text.length ?? 0) + (value?.from.length ?? 0);
        if (room < 0) return undefined;
        for (const offset of value?.from ?? []) from.add(offset);
        return value?.text;
      };
      const call = (each: string): string | undefined => lookUp(each) ?? workOut(each, lookUp);
      let isWhole = true;
      const filled = given?.replace(CALL, (_, each: string) => {
        const text = call(tidied(each));
        isWhole &&= text !== undefined;
        return text ?? "";
      });
      const text = filled ?? (sign === "$" ? call(name) : lookUp(name));
      const value =
        isWhole && text !== undefined && text.length <= LONGEST_VALUE ? { text, from: [...from] } : undefined;
      if (given !== undefined) known.set(name, value);
      return value;
    });
    if (pass === MOST_PASSES || [...known].every(([name, value]) => value?.text === hoisted.get(name)?.text))
      return values;
    hoisted = known;
  }
}

function printed(
  { start, name, given, sign, words }: Mention,
  value: Value | undefined,
  reading: Reading,
): string | undefined {
  if (sign === undefined) return DEFINITION_MARK;
  if (sign !== "$") {
    const isFilled = value && value.text !== given && ADDRESS.test(value.text);
    return isFilled ? `${sign}[${words}](${value.text})` : undefined;
  }
  // The booklet numbers its own pages.
  if (name.includes("HB_pageNumber")) return "";
  if (value) return value.text;
  reading.report.warn(
    "not-run",
    reading.source.placeAt(start),
    `${quoted(name)} cannot be worked out, so those words are printed in place of its value`,
    "Give each variable a value on a line of its own, as in [toll]: 5. Arithmetic needs numbers.",
  );
  return name.replaceAll("*", "\\*").replaceAll("^", "&#94;");
}

/** Homebrewery's variables: `[name]: value` and `$[name](value)` define one, and `$[name * 2]` prints it. */
export const brewVariables: Plugin = {
  rewrite(reading) {
    const { source, flavour } = reading;
    if (!flavour.curly) return;
    const mentions = mentionsIn(source);
    const values = valuesAt(mentions);
    const edits = mentions.flatMap((mention, at): (Edit & { from: readonly number[] })[] => {
      const text = printed(mention, values[at], reading);
      const from = mention.sign === undefined ? [] : (values[at]?.from ?? []);
      return text === undefined ? [] : [{ start: mention.start, end: mention.end, text, from }];
    });
    noteUses(source, edits);
    source.edit(edits);
  },
};
