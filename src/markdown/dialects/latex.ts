import { placeAt } from "../../diagnostics/place.ts";
import { listed } from "../../diagnostics/words.ts";
import { PAGE_WORD } from "../addresses.ts";
import type { Span } from "../code.ts";
import type { Plugin, Reading } from "../plugin.ts";
import { GM_CLOSE, GM_OPEN } from "../secrets/stretches.ts";
import { mentionsGm } from "../secrets/words.ts";
import { type Edit, lastPassing, type SourceText } from "../source-text.ts";
import { HEADINGS, SETTINGS, SWITCHES, SYMBOLS, UNREADABLE, WORDS_LAST, WRAPPERS } from "./latex-commands.ts";
import { takeRawBlocks } from "./raw-blocks.ts";

/** Two backslashes are Markdown's way to print one. */
const COMMAND = /\\\\|\\([a-zA-Z]{1,40})(?![\p{L}\d])(?:\*(?=[{[]))?/gu;
const MATHS = /\$\$[^$]{1,5000}\$\$|(?<![\\$])\$(?!\s)(?:[^$\n]|\n(?!\n)){1,1000}(?<![\s\\])\$(?!\d)/g;
/** Page breaks and the table of contents have plugins of their own. */
const READ_ELSEWHERE = /^(?:(?:new|clear)?(?:page|column)(?:break)?(?:num)?|tableofcontents)$/i;
const PATH = /(?:\b[A-Za-z]:|%\w+%|\\\\[\w.-]+)(?:\\[\p{L}\d _.()'&-]{1,60}){0,20}$/u;
const NAMED_PART = /(?<![\p{L}\\])(?:chapter|section|table|figure|fig\.|appendix|part)[ ~]$/iu;
const MOST_LINES_NAMED = 12;
const LONGEST_INDENTED = 3000;

interface Command extends Span {
  readonly name: string;
  /** What is inside each pair of braces after it. */
  readonly groups: readonly Span[];
  /** What is inside the first square brackets after it. */
  readonly option?: string;
}

/** Where each brace is closed. */
function bracesIn(text: string): Map<number, number> {
  const [pairs, open] = [new Map<number, number>(), [] as number[]];
  for (const { 0: mark, index } of text.matchAll(/\\.|[{}]/g)) {
    if (mark === "{") open.push(index);
    else if (mark === "}" && open.length > 0) pairs.set(open.pop() as number, index);
  }
  return pairs;
}

function commandAt(
  { 0: typed, 1: name = "", index: start }: RegExpExecArray,
  text: string,
  braces: Map<number, number>,
): Command {
  const groups: Span[] = [];
  let [end, option] = [start + typed.length, undefined as string | undefined];
  if (/^(?:def|(?:re)?newcommand)$/.test(name))
    end += /^\\[a-z]+(?:#\d)*/i.exec(text.slice(end, end + 60))?.[0].length ?? 0;
  const most =
    WRAPPERS.has(name) || SYMBOLS.has(name) || (/^(?:index|label|\w*ref|end)$/.test(name) && name !== "href") ? 1 : 9;
  while (groups.length < most) {
    const close = braces.get(end);
    const [bracketed, inside] = /^\[([^[\]\n]{0,200})\](?!\()/.exec(text.slice(end, end + 204)) ?? [];
    if (close !== undefined) groups.push({ start: end + 1, end: close });
    else if (!bracketed || (groups.length > 0 && name !== "begin" && !SETTINGS.has(name))) break;
    option ??= close === undefined ? inside : undefined;
    end = close === undefined ? end + (bracketed?.length ?? 0) : close + 1;
  }
  return { name, start, end, groups, option };
}

function commandsIn(source: SourceText, braces: Map<number, number>, isBrew: boolean): Command[] {
  const { text } = source;
  const found = source.find(COMMAND).filter(([, name]) => name && !READ_ELSEWHERE.test(name));
  const maths = found.length > 0 ? source.find(MATHS) : [];
  const commands = found
    .filter(({ index }) => {
      const sum = maths[lastPassing(maths, (each) => each.index < index)];
      return !sum || index >= sum.index + sum[0].length;
    })
    .map((match) => commandAt(match, text, braces));
  const before = ({ start }: Command): string => text.slice(Math.max(0, start - 200), start);
  const isSure = (command: Command): boolean => {
    const { name, groups, end } = command;
    if (groups.length > 0) return WRAPPERS.has(name) || /^(?:index|label)$/.test(name) || !PATH.test(before(command));
    if (/^if(?:false|[gd]m)/i.test(name)) return true;
    const isInPath = /^(?:\.\w|\\[A-Z])/.test(text.slice(end, end + 2)) || PATH.test(before(command));
    // Inside a word, as in "and\or", a backslash is a slash.
    const isInWord = /[\p{L}\d]$/u.test(before(command)) && !/dots$|^(?:text|newline|linebreak|hfill|par$)/.test(name);
    return (
      !isInPath &&
      !isInWord &&
      (SYMBOLS.has(name) ||
        SWITCHES.has(name) ||
        (SETTINGS.has(name) && /^\\def\\/.test(text.slice(command.start, end))))
    );
  };
  const sure = new Set(commands.filter(isSure));
  const standsAlone = (command: Command): boolean =>
    command.name.length > 1 &&
    (sure.size > 0 ? /(?:^|[\s{])$/ : /(?:^|\n)$/).test(before(command)) &&
    (sure.size > 0 ? /^(?!\\|\.\w)/ : /^(?:\n|$)/).test(text.slice(command.end, command.end + 2));
  return commands.filter((command) => sure.has(command) || (!isBrew && standsAlone(command)));
}

/** `Spells!Fire@\emph{Fire}|textbf` is "Spells, Fire". */
function termOf(typed: string): string {
  const levels = typed.replace(/\|.*/s, "").split("!");
  const words = levels.map((level) =>
    level
      .replace(/^.*@/s, "")
      .replace(/\\[a-z]+|[\\{}"<>*]/gi, "")
      .replaceAll(";", ","),
  );
  return words.join(", ").replace(/\s+/g, " ");
}

const idOf = (label: string): string => label.trim().replace(/[^\p{L}\p{N}]+/gu, "-");
const isForGm = (name: string): boolean => mentionsGm(name) || /^(?:[gd]m|hide|spoiler)|^if[gd]m/i.test(name);

/** Keeps the groups that are given, with text before, between and after them. */
function keeping(command: Span, groups: readonly Span[], opening: string, between = "", closing = ""): Edit[] {
  const starts = [command.start, ...groups.map(({ end }) => end)];
  return starts.map((start, at) => ({
    start,
    end: groups[at]?.start ?? command.end,
    text: (at === 0 ? opening : at < groups.length ? between : "") + (at === groups.length ? closing : ""),
  }));
}

/** Stars where Markdown will take them, since other plugins look for bold words. */
function wrapped(command: Command, words: Span, [opening, closing]: readonly [string, string], text: string): Edit[] {
  const stars = { "<em>": "*", "<strong>": "**" }[opening];
  const edges = [text[command.start - 1], text[command.end]].join("");
  const isClear =
    stars &&
    !/[\p{L}\d*\\]/u.test(edges) &&
    /^[\p{L}\d]\S$/u.test(`${text[words.start]}${text[words.end - 1]}`.replace("}", " "));
  return keeping(command, [words], isClear ? stars : opening, "", isClear ? stars : closing);
}

/** The word that leads up to the number becomes a link, to which the booklet adds the page. */
function reference({ name, start, end }: Command, label: string, text: string): Edit {
  const before = text.slice(Math.max(0, start - 20), start);
  const [lead = ""] = (name === "pageref" ? PAGE_WORD : NAMED_PART).exec(before) ?? [];
  const words = lead.replace(/[\s~]$/, "") || (name === "pageref" ? "page" : "");
  return {
    start: start - (lead.length || Number(before.endsWith("~"))),
    end,
    text: `${!lead && before.endsWith("~") ? " " : ""}[${words}](#${idOf(label)})`,
  };
}

/** The edits for a command that the booklet has a use for. */
function used(command: Command, text: string): Edit[] | undefined {
  const { name, groups, option } = command;
  const [first, second] = groups;
  const inside = first ? text.slice(first.start, Math.min(first.end, first.start + 500)) : "";
  const symbol = SYMBOLS.get(name);
  const wrapper = WRAPPERS.get(name);
  if (symbol !== undefined) return keeping(command, groups, symbol);
  if (name === "item") return keeping(command, groups, option ? `- **${option}**` : "-");
  if (!first) return undefined;
  if (wrapper) return wrapped(command, first, wrapper, text);
  if (name === "index") return keeping(command, [], `<dfn title="${termOf(inside)}"></dfn>`);
  if (name === "label") return keeping(command, [], `<a id="${idOf(inside)}"></a>`);
  if (/^(?:page|auto|name|[cCv])?ref$/.test(name)) return [reference(command, inside, text)];
  if (name === "hyperref" && option) return keeping(command, [first], "[", "", `](#${idOf(option)})`);
  if (name === "href" && second) return keeping(command, [second], "[", "", `](<${inside}>)`);
  if (name === "lettrine") return keeping(command, groups, "");
  if (name === "frac" && second) return keeping(command, groups, "", "/");
  const depth = HEADINGS.indexOf(name) + 1;
  if (depth > 0 && (text[command.start - 1] ?? "\n") === "\n")
    return keeping(command, [first], `${"#".repeat(depth)} `, "", text[command.end] === " " ? "\n" : "");
  return undefined;
}

/** The edits for any other command, of which only the words stay. */
function stripped(command: Command, text: string, braces: Map<number, number>): Edit[] {
  const { name, groups, start } = command;
  const isWords = (group: Span): boolean =>
    !/^(?:\s*|-?[\d.]+ ?(?:pt|mm|cm|in|e[mx]|\\\w+)|\S+=.*)$/s.test(
      text.slice(group.start, Math.min(group.end, group.start + 100)),
    );
  const words = SETTINGS.has(name) ? [] : WORDS_LAST.has(name) ? groups.slice(-1) : groups.filter(isWords);
  if (words.length > 0)
    return isForGm(name) ? keeping(command, words, GM_OPEN, " ", GM_CLOSE) : keeping(command, words, "", " ");
  const end = command.end + (groups.length === 0 && text[command.end] === " " ? 1 : 0);
  // Braces round a switch, as in `{\large words}`, only show how far it reaches.
  const close = groups.length === 0 ? braces.get(start - 1) : undefined;
  return close === undefined
    ? keeping({ start, end }, [], "")
    : keeping({ start: start - 1, end: close + 1 }, [{ start: end, end: close }], "");
}

/** Each `\begin` with its `\end`, and each `\if` with its `\fi`. */
function endsOf(commands: readonly Command[], text: string): Map<Command, Command> {
  const [ends, open] = [new Map<Command, Command>(), new Map<string, Command[]>()];
  for (const command of commands) {
    const { name, groups } = command;
    const key = /^(?:begin|end)$/.test(name)
      ? text.slice(groups[0]?.start ?? 0, groups[0]?.end ?? 0).slice(0, 40)
      : "if";
    const opening = /^(?:end|fi)$/.test(name) ? open.get(key)?.pop() : undefined;
    if (opening) ends.set(opening, command);
    if (/^(?:begin$|if)/.test(name) && !open.get(key)?.push(command)) open.set(key, [command]);
  }
  return ends;
}

/** An environment's prose is kept, and one that is named for the GM is the GM's. */
function environment(command: Command, end: Command | undefined, text: string): Edit[] {
  const [named, ...others] = command.groups;
  const name = command.name === "begin" && named ? text.slice(named.start, named.end).slice(0, 40) : command.name;
  if (end && (UNREADABLE.test(name) || name === "iffalse")) return [{ start: command.start, end: end.end, text: "" }];
  const titles = others.filter((group) => /^\p{Lu}/u.test(text[group.start] ?? ""));
  const opening = keeping(
    command,
    titles,
    (isForGm(name) ? GM_OPEN : "") + (titles.length > 0 ? "**" : ""),
    " ",
    titles.length > 0 ? "**" : "",
  );
  // What it holds was indented to look tidy, and is not code.
  const body =
    end && (text[command.start - 1] ?? "\n") === "\n"
      ? text.slice(command.end, Math.min(end.start, command.end + LONGEST_INDENTED))
      : "";
  const indents = Array.from(body.matchAll(/(?<=\n)[ \t]+/g), ({ 0: indent, index }) => ({
    start: command.end + index,
    end: command.end + index + indent.length,
    text: "",
  }));
  return end ? [...opening, ...indents, { ...end, text: isForGm(name) ? GM_CLOSE : "" }] : opening;
}

/** A command that had a line to itself takes the line with it, so as not to end a paragraph or a box. */
function withItsLine(edit: Edit, text: string): Edit {
  const lead =
    edit.text === "" ? /(?:^|\n)([ \t>]*)$/.exec(text.slice(Math.max(0, edit.start - 40), edit.start))?.[1] : undefined;
  const tail = /^[ \t]*\n/.exec(text.slice(edit.end, edit.end + 40))?.[0];
  return lead !== undefined && tail ? { start: edit.start - lead.length, end: edit.end + tail.length, text: "" } : edit;
}

function warn(offsets: readonly number[], { source: { file }, report }: Reading): void {
  const [first, ...rest] = offsets.toSorted((a, b) => a - b).map((offset) => placeAt(file, offset));
  if (!first) return;
  const lines = [...new Set(rest.map(({ line }) => line))].filter((line) => line !== first.line).map(String);
  const named = lines.length > MOST_LINES_NAMED ? [...lines.slice(0, MOST_LINES_NAMED), "others"] : lines;
  const where = named.length === 0 ? "" : `, here and on ${named.length === 1 ? "line" : "lines"} ${listed(named)}`;
  report.warn(
    "latex-left-out",
    first,
    `LaTeX and other typesetting code is not run, so it is left out${where}`,
    "The words in a command are printed, but not a table or a drawing: write that in Markdown. To print a command, put it in backticks.",
  );
}

/** The LaTeX that Pandoc lets a writer put among the Markdown. */
export const latex: Plugin = {
  rewrite(reading) {
    const { source, flavour } = reading;
    const leftOut = takeRawBlocks(source);
    const { text } = source;
    const braces = /\\[a-zA-Z]/.test(text) ? bracesIn(text) : undefined;
    if (!braces) return warn(leftOut, reading);
    const commands = commandsIn(source, braces, flavour.brew);
    const ends = endsOf(commands, text);
    const closings = new Set(ends.values());
    const edits = commands.flatMap((command) => {
      if (closings.has(command)) return [];
      const known = used(command, text);
      if (known) return known;
      leftOut.push(source.typedOffset(command.start));
      const opens = command.name === "begin" || ends.has(command);
      return opens
        ? environment(command, ends.get(command), text)
        : command.name === "end"
          ? keeping(command, [], "")
          : stripped(command, text, braces);
    });
    warn(leftOut, reading);
    source.edit(edits.map((edit) => withItsLine(edit, text)).sort((a, b) => a.start - b.start || b.end - a.end));
  },
};
