import type { Span } from "../code.ts";
import { mentionsGm } from "../secrets/words.ts";
import { lastPassing, type SourceText } from "../source-text.ts";
import { bracesIn, commandsIn, endsOf } from "./latex-syntax.ts";

/** The sign is also in percentages, dice, addresses, Windows's folders and the tags of templates. */
const SIGN =
  /%(?<!(?:[\\%(/]|[{<](?=%[-\s]*[a-z]{2,20}\b.{0,300}%[}>])|(?:\d|\b\d*[dD])[*_$]{0,3}|\\(?:text\w\w|emph)\{[^{}]{0,40}\d\}|(?:\]\(|:\/\/|%\w)\S{0,300})%)(?![}>)]|\w{1,30}%)/g;
/** By now a page break has become a mark of our own. */
const READ_ELSEWHERE = /new-page(?:--)?>|\\tableofcontents\b/g;

function environmentsIn(ends: ReadonlyMap<Span, Span>): Span[] {
  const outermost: Span[] = [];
  for (const [{ start }, { end }] of [...ends].sort(([a], [b]) => a.start - b.start))
    if (start >= (outermost.at(-1)?.end ?? 0)) outermost.push({ start, end });
  return outermost;
}

/** Takes out each `%` comment that follows a command, lies in an environment or has a line to itself. Gives where they were typed. */
export function takeComments(source: SourceText): number[] {
  const { text } = source;
  if (!text.includes("%") || !/\\[a-z]/i.test(source.file.text)) return [];
  const commands = commandsIn(source, bracesIn(text), false);
  const starts = [...commands.map(({ start }) => start), ...source.find(READ_ELSEWHERE).map(({ index }) => index)];
  if (starts.length === 0) return [];
  starts.sort((a, b) => a - b);
  const environments = environmentsIn(endsOf(commands, text));
  const comments: Span[] = [];
  for (const { index } of source.find(SIGN)) {
    if (index < (comments.at(-1)?.end ?? 0)) continue;
    const line =
      text
        .slice(Math.max(0, index - 2000), index)
        .split("\n")
        .at(-1) ?? "";
    const isInRow = /^[ \t>]*\|/.test(line);
    const before = isInRow ? line.slice(line.lastIndexOf("|")) : line;
    const rest = isInRow ? /^[^|\n]*/ : /^.*/;
    const [words = ""] = rest.exec(text.slice(index, index + 200)) ?? [];
    const isAlone = /^[ \t>]*$/.test(before);
    // A brace that the rest of the line closes would never be closed, so the sign was meant as one.
    if (!isAlone && /^[^{]*\}/.test(words)) continue;
    const isInside =
      !isInRow && index < (environments[lastPassing(environments, ({ start }) => start < index)]?.end ?? 0);
    const followsCommand = (starts[lastPassing(starts, (start) => start < index)] ?? -1) >= index - before.length;
    const isPercentage = (/\d\s$/.test(before) || /^% (?:of|in|chance)\b/i.test(words)) && !mentionsGm(words);
    if (isInside || ((followsCommand || isAlone) && !isPercentage))
      comments.push({
        start: index - (isAlone ? 0 : before.length - before.trimEnd().length),
        end: index + (rest.exec(text.slice(index))?.[0].length ?? 0),
      });
  }
  const places = comments.map(({ start }) => source.typedOffset(start));
  source.remove(comments);
  return places;
}
