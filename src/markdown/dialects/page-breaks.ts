import type { Nodes, Paragraph, PhrasingContent, RootContent } from "mdast";
import type { Span } from "../code.ts";
import type { Plugin } from "../plugin.ts";
import type { Edit, SourceText } from "../source-text.ts";
import { eachNode, mapBlocks } from "../walk.ts";

/** A comment on a line of its own is a block. The other mark leaves its paragraph whole until secrets are found. */
const [BETWEEN_BLOCKS, IN_A_LINE] = ["<!--new-page-->", "<wbr data-new-page>"];
const MARKS = new RegExp(`${BETWEEN_BLOCKS}|${IN_A_LINE}`, "g");

const ENDING = String.raw`\b(?:\{\}|\[\d\])?`;
const COMMAND = new RegExp(
  String.raw`(?<![\\\w:])\\(?:newpage|clear(?:double)?page)${ENDING}|\{\{< ?pagebreak ?>\}\}|<!-- ?\\?(?:page[ -]?break|newpage) ?-->|^:{3,} ?\{?\.?page-?break\}?\s{1,9}:{3,}$|\f`,
  "gim",
);
/** In a brew this ends a page of another layout, and forces nothing. */
const LATEX_BREAK = new RegExp(String.raw`(?<![\\\w:])\\pagebreak${ENDING}`, "g");
const RAW_FENCE =
  /^```\{=(?:latex|tex|openxml)\}\n\s{0,20}(?:\\(?:newpage|clearpage|pagebreak)|<w:p>[\s<>w:r]{0,40}<w:br w:type="page" ?\/>[\s<>/w:rp]{0,40}?)\n```$/gm;
const TAG = /<(\/?)([a-z][a-z\d]{0,12})(\s[^<>]{0,500})?>/gi;
const STYLE = /break-(before|after) ?: ?(?:always|page|left|right|recto|verso|all)\b/gi;
const CLASS =
  /class ?= ?["'](?:[\w -]{0,100} )?(?:page[_-]?break|new-?page)(?:-(before|after))?["' ]|class="page" ?\/$/i;
const BLOCK = /^(?:div|p|h[1-6r]|section|article|aside|table|[uod]l|blockquote|center)$/i;
const NOTHING = /^(?:\s|&nbsp;|\\pagebreak|\\newpage|<br ?\/?>)*$/;

/** Puts a mark in place of a stretch, which may be empty. */
function marked({ text }: SourceText, { start, end }: Span, isBlock = false): Edit {
  const before = /(?:^|\n)([ \t>]*)(.*)$/.exec(text.slice(Math.max(0, start - 1000), start));
  const [, lead = "", words = ""] = before ?? [];
  const endsLine = /^[ \t]*(?:\n|$)/.test(text.slice(end, end + 40));
  if (words === "" ? !endsLine && !isBlock : !isBlock || words[0] !== "<") return { start, end, text: IN_A_LINE };
  return { start, end, text: `${words ? `\n${lead}` : ""}${BETWEEN_BLOCKS}${endsLine ? "" : `\n${lead}`}` };
}

function markElements(source: SourceText): void {
  const edits: Edit[] = [];
  const open = new Map<string, { start: number; end: number; sides: string[] }[]>();
  for (const { 0: typed, 1: closes, 2: name = "", 3: rest = "", index: start } of source.find(TAG)) {
    const [end, isBlock] = [start + typed.length, BLOCK.test(name)];
    const named = CLASS.exec(rest);
    const sides = [...rest.matchAll(STYLE), ...(named ? [named] : [])].map(([, side = "before"]) => side.toLowerCase());
    const stack = open.get(name) ?? [];
    open.set(name, stack);
    if (/^[bh]r$/i.test(name) || rest.endsWith("/")) {
      if (sides.length > 0 && name !== "img") edits.push(marked(source, { start, end }, isBlock));
    } else if (!closes) stack.push({ start, end, sides });
    else {
      const opening = stack.pop();
      if (!opening?.sides.length) continue;
      if (start - opening.end < 100 && NOTHING.test(source.text.slice(opening.end, start)))
        edits.push(marked(source, { start: opening.start, end }, isBlock));
      else
        for (const at of opening.sides.map((side) => (side === "before" ? opening.start : end)))
          edits.push(marked(source, { start: at, end: at }, isBlock));
    }
  }
  for (const { start, sides } of [...open.values()].flat())
    if (sides.length > 0) edits.push(marked(source, { start, end: start }, true));
  source.edit(edits.sort((a, b) => a.start - b.start || a.end - b.end));
}

/** The ways to ask for a new page in HTML, LaTeX, Pandoc and Quarto. */
export const pageBreaks: Plugin = {
  rewrite({ source, flavour }) {
    if (!/page|break-|\f/i.test(source.text)) return;
    const mark = (matches: RegExpExecArray[]): void =>
      source.edit(matches.map(({ 0: typed, index: start }) => marked(source, { start, end: start + typed.length })));
    mark([...source.text.matchAll(RAW_FENCE)].filter(({ index }) => !source.isCode(index - 1)));
    if (/break-(?:before|after)|["' ](?:page[_-]?break|new-?page|page")/i.test(source.text)) markElements(source);
    mark(source.find(COMMAND));
    if (!flavour.brew) mark(source.find(LATEX_BREAK));
  },
};

export function isPageBreak(node: Nodes | undefined): boolean {
  return node?.type === "thematicBreak" && node.data?.hProperties?.dataNewPage !== undefined;
}

const isMark = (node: RootContent): boolean =>
  node.type === "html" && [BETWEEN_BLOCKS, IN_A_LINE].includes(node.value.trim());

function breakAt({ position, data }: RootContent): RootContent {
  return { type: "thematicBreak", position, data: { ...data, hProperties: { dataNewPage: "" } } };
}

function cutAtMarks(paragraph: Paragraph): RootContent[] {
  const runs: PhrasingContent[][] = [[]];
  for (const node of paragraph.children) {
    if (isMark(node)) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs.flatMap((children, at) => [
    ...(at > 0 ? [breakAt(paragraph)] : []),
    ...(children.some((node) => node.type !== "text" || node.value.trim()) ? [{ ...paragraph, children }] : []),
  ]);
}

/** Makes each of those marks a rule that says so. It comes after all that gives rules a meaning of its own. */
export const pageBreakNodes: Plugin = {
  mend({ tree }, { source }) {
    if (!source.text.includes("new-page")) return;
    mapBlocks(tree, (blocks) =>
      blocks.flatMap((block) => {
        if (block.type === "paragraph" && block.children.some(isMark)) return cutAtMarks(block);
        if (block.type !== "heading" || !block.children.some(isMark)) return isMark(block) ? breakAt(block) : block;
        return [breakAt(block), { ...block, children: block.children.filter((node) => !isMark(node)) }];
      }),
    );
    eachNode(tree, (node) => {
      if (node.type === "html") node.value = node.value.replace(MARKS, "<hr data-new-page>");
    });
  },
};
