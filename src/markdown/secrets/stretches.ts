import type { Emphasis, Parents, Root, RootContent } from "mdast";
import type { Report } from "../../diagnostics/report.ts";
import { attributeOf, WRAPPER_NAMES } from "../dialects/wrappers.ts";
import type { Callout } from "../nodes.ts";
import type { Plugin } from "../plugin.ts";
import type { Edit, SourceText } from "../source-text.ts";
import { eachNode, holdsBlocks } from "../walk.ts";
import { isGmAlone, isGmLabel, looksLikeAudience } from "./words.ts";

/** Each dialect puts these round what it takes for the GM's. They may start and end anywhere. */
export const GM_OPEN = "<gm>";
export const GM_CLOSE = "</gm>";

const TAG = /<(\/?)([a-z][a-z\d-]{0,20})((?:\s[^<>]{0,500})?)>/gi;
const TAG_OR_COMMENT = new RegExp(`<!--.*?(?:-->|$)|${TAG.source}`, "gis");
const COMMENT = /<!--\s*(\/|end[ -]?|begin |start |if )?([\p{L} '’_-]{2,24}?)(?:[ :-](start|begin|end))?\s*-->/giu;
const EMPTY_ELEMENT = /^(?:img|br|hr|input)$/;
const IS_WRAPPER = new RegExp(`^(?:${WRAPPER_NAMES})$`);

const hasGmClass = (tag: string): boolean => (attributeOf(tag, "class") ?? "").split(/\s+/).some(isGmLabel);

function isForGm(name: string, tag: string): boolean {
  const audiences = [...tag.matchAll(/\s([\w-]+) ?=/g)].flatMap(([, key = ""]) =>
    looksLikeAudience(key) ? (attributeOf(tag, key) ?? []) : [],
  );
  const isHidden = /\shidden(?=[\s=/>])/i.test(tag.replace(/"[^"]*"|'[^']*'/g, ""));
  return (
    isHidden ||
    hasGmClass(tag) ||
    audiences.some(isGmAlone) ||
    (name === "gm"
      ? /\s\S/.test(tag) && (tag.includes("=") || isGmLabel(tag))
      : /^(?:[gd]m-?only|dm|secret)$/.test(name))
  );
}

/** Takes each tag in turn. Where an element for the GM starts or ends, it gives the tag with the GM's own added. */
function elementMarker(): (tag: string, closes: boolean, name: string, isMarked: boolean) => string | undefined {
  const open: { name: string; depth: number }[] = [];
  return (tag, closes, typedName, isMarked) => {
    const [name, last] = [typedName.toLowerCase(), open.at(-1)];
    const kept = isGmLabel(name) ? "" : tag;
    if (!closes && !isMarked && isForGm(name, tag)) {
      const isEmpty = EMPTY_ELEMENT.test(name);
      if (!isEmpty) open.push({ name, depth: 1 });
      return GM_OPEN + kept + (isEmpty ? GM_CLOSE : "");
    }
    if (last?.name !== name) return undefined;
    last.depth += closes ? -1 : 1;
    return last.depth === 0 && open.pop() ? kept + GM_CLOSE : undefined;
  };
}

/** Puts the tags round each HTML element that is for the GM. A wrapper that opens a line becomes a box by itself. */
function markElements(source: SourceText): void {
  const mark = elementMarker();
  source.replace(TAG, ({ 0: tag, 1: closes, 2: name = "", index }) => {
    const opensLine = source.leadAt(index) !== undefined;
    return mark(tag, closes === "/", name, opensLine && IS_WRAPPER.test(name.toLowerCase()) && hasGmClass(tag));
  });
}

/** Marks those that are left, such as a wrapper inside an HTML table, and tells whether the tree has any secret. */
function markOtherElements(tree: Root): boolean {
  const mark = elementMarker();
  let [hasSecret, before] = [false, ""];
  eachNode(tree, (node) => {
    if (node.type !== "html") return;
    node.value = node.value.replace(TAG_OR_COMMENT, (tag: string, closes?: string, name?: string) => {
      const isMarked = before === GM_OPEN;
      before = tag;
      return (name && mark(tag, closes === "/", name, isMarked)) || tag;
    });
    hasSecret ||= /<gm>/i.test(node.value);
  });
  return hasSecret;
}

/** `<!-- gm -->` and `<!-- /gm -->`. One with no partner is an ordinary comment. */
function markComments(source: SourceText): void {
  const edits: Edit[] = [];
  let opening: Edit | undefined;
  for (const { 0: typed, 1: before = "", 2: name = "", 3: after = "", index: start } of source.find(COMMENT)) {
    const span = { start, end: start + typed.length };
    const closes = /^(?:\/|end)/i.test(before) || /^end$/i.test(after);
    if (opening && ((closes && isGmLabel(name)) || /^<!--\s*end ?(?:if)?\s*-->$/i.test(typed))) {
      edits.push(opening, { ...span, text: GM_CLOSE });
      opening = undefined;
    } else if (!closes && isGmLabel(name)) opening ??= { ...span, text: GM_OPEN };
  }
  source.edit(edits);
}

/** A placeholder such as `<secret>` starts a secret too, and it runs to the end of the file. */
function warnIfOpen(source: SourceText, report: Report): void {
  const open: number[] = [];
  for (const { 1: closes, index } of source.find(/<(\/?)gm>/gi))
    if (closes) open.pop();
    else open.push(index);
  if (open[0] === undefined) return;
  report.warn(
    "maybe-secret",
    source.placeAt(open[0]),
    "this starts text for the GM and nothing ends it, so the rest of the file is kept from the players",
    "Close it where the secret ends. To print it for everyone, put it in backticks.",
  );
}

/** Puts each run of nodes that pass the test into a parent of its own. */
function gathered(
  nodes: readonly RootContent[],
  test: (node: RootContent) => boolean,
  parentFor: (first: RootContent) => Callout | Emphasis,
): RootContent[] {
  const result: RootContent[] = [];
  let run: Callout | Emphasis | undefined;
  for (const node of nodes) {
    if (!test(node)) run = undefined;
    else if (!run) {
      run = parentFor(node);
      result.push(run);
    }
    ((run?.children as RootContent[]) ?? result).push(node);
  }
  return result;
}

/** The GM's blocks go into boxes and the GM's words are highlighted, so that the GM's booklet shows whose they are. */
function labelled(parent: Parents, children: RootContent[]): RootContent[] {
  const isWhole = children.every(isMarked) && parent.type !== "root" && parent.type !== "tableCell";
  if (isWhole || (parent.type === "callout" && parent.kind === "gm")) return children;
  if (parent.type === "paragraph" || parent.type === "tableCell")
    return gathered(
      children,
      (node) => isMarked(node) && node.data?.hProperties?.dataGm === undefined,
      () => ({
        type: "emphasis",
        children: [],
        data: { audience: "gm", hName: "mark", hProperties: { dataGm: "" } },
      }),
    );
  // HTML may be half a table, and a box would break it.
  const needsBox = (block: RootContent): boolean =>
    isMarked(block) &&
    !/^(?:footnoteDefinition|html)$/.test(block.type) &&
    !(block.type === "callout" && block.kind === "gm");
  return holdsBlocks(parent)
    ? gathered(children, needsBox, ({ position }) => ({ type: "callout", kind: "gm", children: [], position }))
    : children;
}

const isMarked = (node: RootContent): boolean => node.data?.audience === "gm";
const marked = (node: RootContent): RootContent => ({ ...node, data: { ...node.data, audience: "gm" } }) as RootContent;

/** Gives `data.audience` to all that lies between the tags, in reading order, and takes the tags out. */
export function markStretches(parent: Parents, open = { count: 0 }): void {
  const children = parent.children.flatMap((node): RootContent[] => {
    if (node.type === "html")
      return node.value.split(/(<\/?gm>)/i).flatMap((value, at) => {
        if (at % 2 === 1) open.count = Math.max(0, open.count + (value[1] === "/" ? -1 : 1));
        if (at % 2 === 1 || value.trim() === "") return [];
        return open.count > 0 ? marked({ ...node, value }) : { ...node, value };
      });
    const startsInside = open.count > 0;
    if (!("children" in node)) return [startsInside ? marked(node) : node];
    markStretches(node, open);
    const said = node.children.filter((child) => child.type !== "text" || child.value.trim() !== "");
    // A title or a caption is not among the children, and comes before them.
    const isTitled = node.type === "callout" ? node.title : node.type === "table" && node.data?.caption;
    const isSecret = said.length === 0 || (isTitled && startsInside) ? startsInside : said.every(isMarked);
    return said.length === 0 && node.type === "paragraph" ? [] : [isSecret ? marked(node) : node];
  });
  (parent as { children: RootContent[] }).children = labelled(parent, children);
}

/** Text for the GM that is not a box: a span, a cell or an element with the class `gm`, and the like. */
export const gmStretches: Plugin = {
  rewrite({ source, report }) {
    if (!source.text.includes("<")) return;
    markComments(source);
    markElements(source);
    warnIfOpen(source, report);
  },
  mend({ tree }) {
    if (markOtherElements(tree)) markStretches(tree);
  },
};
