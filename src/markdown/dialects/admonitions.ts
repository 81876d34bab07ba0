import { kindNamed } from "../callouts.ts";
import { fencesIn, widthOf } from "../code.ts";
import type { Callout } from "../nodes.ts";
import { matchAt } from "../parser/extension.ts";
import { indentedRule } from "../parser/indented.ts";
import type { Line } from "../parser/rules.ts";
import type { Plugin } from "../plugin.ts";
import { isGmLabel, mentionsGm } from "../secrets/words.ts";
import type { Edit, SourceText } from "../source-text.ts";

const OPENING = /^(?:(?:!!!|\?\?\?\+?) ?([\p{L}][\p{L}\d_-]*)((?: [\w-]+){0,12})|===[+!]?(?= "))(?: +"(.*)")?[ \t]*$/u;
const NEXT_INDENT = /(?:\n[ \t>]*(?=\n)){0,99}\n([ \t>]*)\S/y;
const FENCED = /^ {0,3}(?::{3,}|\/{3,})(?: ?\{?\.?([a-z][\w-]*)\}?(?:\[(.*)\]| \| (.*)| (.*))?)? *$/gim;

function opening(kind: string, title = ""): string {
  return `<div data-box="${kind}" data-title="${title.replaceAll('"', "’").replace(/[<>*]/g, "").trim()}">`;
}

/** Docusaurus's and Pandoc's `:::note`, and `/// note` from MkDocs. */
function rewriteFenced(source: SourceText): void {
  const edits: Edit[] = [];
  const open: (Edit & { isSecret: boolean })[] = [];
  for (const { 0: typed, 1: kind, 2: bracketed, 3: barred, 4: bare, index: start } of source.find(FENCED)) {
    const span = { start, end: start + typed.length };
    // Quarto shows a block under a condition, as in `::: {.content-visible when-profile="gm"}`.
    const isSecret = isGmLabel(kind ?? "") || (typed.includes("{") && mentionsGm(typed));
    const text = opening(
      isSecret && !isGmLabel(kind ?? "") ? "gm" : (kind ?? ""),
      isSecret && typed.includes("{") ? "" : (bracketed ?? barred ?? bare),
    );
    if (kind) open.push({ ...span, text, isSecret });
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
  return { type: "callout", kind, title: title?.replace(/[*`]/g, "") ?? (words || undefined), children: [] };
}

/** MkDocs's `!!! note "Title"`, `??? note` and `=== "Tab"`, and the fenced boxes of other programs. */
export const admonitions: Plugin = {
  rewrite({ source }) {
    if (source.text.includes("ad-")) rewriteFences(source);
    rewriteFenced(source);
    source.replace(/^ {0,8}-{1,2}8<-{1,2} +"([^"\n]+\.md)" *$/gm, ([, path]) => `![[${path}]]`);
  },
  syntax: ({ text }) => [indentedRule(text, "!?=", (line) => boxOpenedBy(line, text))],
};
