import { labelId } from "../addresses.ts";
import { kindNamed } from "../callouts.ts";
import { fencesIn } from "../code.ts";
import type { Callout } from "../nodes.ts";
import { matchAt } from "../parser/extension.ts";
import { indentedRule } from "../parser/indented.ts";
import type { Line } from "../parser/rules.ts";
import type { Plugin } from "../plugin.ts";
import { isGmAlone, isGmLabel, mentionsGm } from "../secrets/words.ts";
import type { Edit, SourceText } from "../source-text.ts";
import { widthOf } from "../typed-lines.ts";
import { boxKindOf } from "./wrappers.ts";

const OPENING = /^(?:(?:!!!|\?\?\?\+?) ?([\p{L}][\p{L}\d_-]*)((?: [\w-]+){0,12})|===[+!]?(?= "))(?: +"(.*)")?[ \t]*$/u;
const NEXT_INDENT = /(?:\n[ \t>]*(?=\n)){0,99}\n([ \t>]*)\S/y;
const FENCED =
  /^ {0,3}(?::{3,}|\/{3,})(?: {0,9}(?=[a-z{.])\.?([a-z][\w-]*)?(?:\[(.*)\])?(?: ?\{(.*)\})?(?: \| (.*)| (.*))?)? *$/gim;
const TAB = /^([ \t>]{0,40})(?:===[+!]{0,2} +"(.*)"|\/{3,} tab \| (.*))[ \t]*$/gm;
const TITLE = /\btitle ?= ?(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|(\S+))/;
/** These classes only arrange what they hold. */
const LAYOUT = /^(?:columns?(?:-.*)?|center|content-visible|panel-tabset)$/;

function opening(kind: string, title = ""): string {
  return `<div data-box="${kind}" data-title="${title.replaceAll('"', "’").replace(/[<>*]/g, "").trim()}">`;
}

/** A site shows one tab at a time, so a tab's title may name its reader. Beside the players' tab, a hint of the GM is enough. */
function gmTabTest(source: SourceText): (title: string) => boolean {
  const hasPlayers = source
    .find(TAB)
    .some(([, , quoted, barred]) => /\b(?:player|pc)s?\b/i.test(quoted ?? barred ?? ""));
  return (title) => {
    const words = title.replace(/<span[^<>]*>[^<>]*<\/span>/g, "");
    return isGmLabel(words) || (hasPlayers && isGmAlone(words));
  };
}

/** The tag for a line that opens a box, whose name and title may be among attributes in braces. */
function fencedBox(
  [, name, bracketed, list, barred, bare]: RegExpExecArray,
  isGmTab: (title: string) => boolean,
): { text: string; isSecret: boolean } | undefined {
  if (name === undefined && list === undefined) return undefined;
  const [, ...titles] = TITLE.exec(list ?? "") ?? [];
  const given = titles.find(Boolean)?.replaceAll('\\"', '"');
  const title = given ?? bracketed ?? barred ?? bare?.replace(/ ?:{3,} *$/, "") ?? "";
  const others = (list ?? "").replace(TITLE, "");
  const classes = Array.from(others.matchAll(/(?:^|\s\.|^\.)([a-z][\w-]*)(?![\w=-])/gi), ([, each = ""]) => each);
  const kinds = (name ? [name] : classes).map((each) => each.replace(/^callout$/, "note").replace(/^callout-/, ""));
  // Quarto shows a block under a condition, as in `::: {.content-visible when-profile="gm"}`.
  const isSecret =
    kinds.some(isGmLabel) ||
    mentionsGm(others) ||
    (title.includes("{") && mentionsGm(title)) ||
    isGmLabel(given ?? "") ||
    (name === "tab" && isGmTab(title));
  const kind = isSecret
    ? (kinds.find(isGmLabel) ?? "gm")
    : (boxKindOf(kinds) ?? kinds.find((each) => name || !LAYOUT.test(each)) ?? (title && "note"));
  const id = /(?:^|\s)#([\w:.-]+)/.exec(others)?.[1];
  return { text: opening(kind, title).replace(/>$/, id ? ` id="${labelId(id)}">` : ">"), isSecret };
}

/** Docusaurus's and Pandoc's `:::note`, and `/// note` from MkDocs. */
function rewriteFenced(source: SourceText, isGmTab: (title: string) => boolean): void {
  const edits: Edit[] = [];
  const open: (Edit & { isSecret: boolean })[] = [];
  for (const match of source.find(FENCED)) {
    const span = { start: match.index, end: match.index + match[0].length };
    const box = fencedBox(match, isGmTab);
    if (box) open.push({ ...span, ...box });
    else if (open.length > 0) edits.push(open.pop() as Edit, { ...span, text: "</div>" });
  }
  // A box that is never closed is left as it was typed, unless it holds a secret.
  edits.push(...open.filter(({ isSecret }) => isSecret));
  source.edit(edits.sort((a, b) => a.start - b.start));
}

/** Obsidian's older boxes: a fence such as `ad-note`, with settings on its first lines. */
function rewriteFences(source: SourceText): void {
  source.edit(
    fencesIn(source.text).flatMap(({ start, end, info, body }) => {
      if (!/^ad-[\w-]+$/.test(info) || /[\s>]/.test(source.text[start] ?? "")) return [];
      const settings =
        /^(?:(?:title|collapse|icon|color):.*\n)*/.exec(source.text.slice(body.start, body.end))?.[0] ?? "";
      const text = `${opening(info.slice(3), /^title:(.*)/m.exec(settings)?.[1])}\n`;
      return [
        { start, end: body.start + settings.length, text },
        { start: body.end, end, text: "</div>" },
      ];
    }),
  );
}

function hasIndentBelow({ start, end }: Line, text: string): boolean {
  const lead = text.slice(text.lastIndexOf("\n", start) + 1, start).replace(/^ {1,3}$/, "");
  return widthOf(matchAt(NEXT_INDENT, text, end)?.[1] ?? "") >= widthOf(lead) + 4;
}

function boxOpenedBy(line: Line, text: string): Callout | undefined {
  const [typed, word = "note", others = "", title] = OPENING.exec(line.text) ?? [];
  // With no title in quotes and nothing indented below, it is only an exclamation.
  if (!typed || (title === undefined && !hasIndentBelow(line, text))) return undefined;
  const words = others.replace(/ (?:inline|end)\b/g, "").trim();
  // An empty title asks for a box with no label.
  const kind = title === "" && !isGmLabel(word) ? "" : kindNamed(word);
  return {
    type: "callout",
    kind,
    title: title?.replace(/[*`]|<\/?span\b[^<>]*>/g, "") ?? (words || undefined),
    children: [],
  };
}

/** MkDocs's `!!! note "Title"`, `??? note` and `=== "Tab"`, and the fenced boxes of other programs. */
export const admonitions: Plugin = {
  rewrite({ source }) {
    if (source.text.includes("ad-")) rewriteFences(source);
    const isGmTab = gmTabTest(source);
    source.replace(TAB, ([, lead, title]) =>
      title && isGmTab(title) ? `${lead}!!! gm${isGmLabel(title) ? "" : ` "${title}"`}` : undefined,
    );
    rewriteFenced(source, isGmTab);
    source.replace(/^ {0,8}-{1,2}8<-{1,2} +"([^"\n]+\.md)" *$/gm, ([, path]) => `![[${path}]]`);
  },
  syntax: ({ text }) => [indentedRule(text, "!?=", (line) => boxOpenedBy(line, text))],
};
