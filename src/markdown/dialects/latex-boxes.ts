import type { Span } from "../code.ts";
import type { Reading } from "../plugin.ts";
import { audienceOf } from "../secrets/audience.ts";
import { GM_CLOSE, GM_OPEN } from "../secrets/stretches.ts";
import { headsGmText, mentionsGm } from "../secrets/words.ts";
import type { Edit } from "../source-text.ts";
import { UNREADABLE } from "./latex-commands.ts";
import { type Command, keeping } from "./latex-syntax.ts";

const LONGEST_INDENTED = 3000;
const TITLE = /(?:^|[,\s])(?:frame)?(?:title|name) ?= ?(?:\{((?:[^{}]|\{[^{}]{0,200}\}){1,200})\}|([^,\n]{1,200}))/d;

/** The title in a command's square brackets: all that they hold, or the setting called `title`. */
export function titleIn({ option }: Command, text: string): Span[] {
  if (!option) return [];
  const typed = text.slice(option.start, option.end);
  const [, braced, bare] = TITLE.exec(typed)?.indices ?? [];
  const [from, to] = braced ?? bare ?? (/^(?![Hhtbp!]+$)\p{Lu}[^=]+$/u.test(typed) ? [0, typed.length] : []);
  return from === undefined || to === undefined ? [] : [{ start: option.start + from, end: option.start + to }];
}

/** Whether a command or an environment is the GM's, by its name or by one of its titles. */
export function isForGm(name: string, titles: readonly Span[], { source, report }: Reading): boolean {
  if (mentionsGm(name) || /^(?:[gd]m|hide|spoiler)|^if[gd]m/i.test(name)) return true;
  const title = titles.find(({ start, end }) =>
    source.text
      .slice(start, Math.min(end, start + 200))
      .replace(/\\(?:text)?color\{\w+\}|\\[a-z]+/gi, "")
      .split(/[():–—]| -+ /)
      .some(headsGmText),
  );
  if (!title || audienceOf(source.file).audience === "players") return false;
  report.warn(
    "maybe-secret",
    source.placeAt(title.start),
    "this box looks meant for the GM only, so it is kept from the players",
    'To say so, write it as a "> [!gm]" box. To let them have it, give it another title.',
  );
  return true;
}

/** An environment's title and prose are kept. */
export function environment(command: Command, end: Command | undefined, reading: Reading): Edit[] {
  const { text } = reading.source;
  const [named, ...others] = command.groups;
  const name = command.name === "begin" && named ? text.slice(named.start, named.end).slice(0, 40) : command.name;
  if (end && (UNREADABLE.test(name) || name === "iffalse")) return [{ start: command.start, end: end.end, text: "" }];
  const isTitle = ({ start }: Span): boolean => /^(?:\\\w+[{ ])?\p{Lu}/u.test(text.slice(start, start + 20));
  const titles = [...titleIn(command, text), ...others.filter(isTitle)].sort((a, b) => a.start - b.start);
  const isSecret = isForGm(name, [...titles, ...others], reading);
  const [bold, plain] = titles.some(({ start }) => text[start] === "\\") ? ["<b>", "</b>"] : ["**", "**"];
  const opening = keeping(
    command,
    titles,
    (isSecret ? GM_OPEN : "") + (titles.length > 0 ? bold : ""),
    " ",
    // Two spaces keep a title on its own line.
    titles.length > 0 ? plain + (text[command.end] === "\n" ? "  " : "") : "",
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
  return end ? [...opening, ...indents, { ...end, text: isSecret ? GM_CLOSE : "" }] : opening;
}
