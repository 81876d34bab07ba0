import type { Element, Node, Parent, Root } from "hast";
import { h } from "hastscript";
import type { Root as Markdown, Table } from "mdast";
import rehypeRaw from "rehype-raw";
import rehypeSanitize from "rehype-sanitize";
import rehypeStringify from "rehype-stringify";
import remarkRehype, { defaultHandlers, type Options } from "remark-rehype";
import { unified } from "unified";
import { EXIT, visit } from "unist-util-visit";
import { offsetOf, type Place, type SourceFile } from "../../diagnostics/place.ts";
import type { Report } from "../../diagnostics/report.ts";
import type { Callout, Chart, Passage } from "../../source/markdown/nodes.ts";
import { ALLOW_LIST, tameHtml } from "./allow-list.ts";

declare module "hast" {
  interface ElementData {
    /** On an empty `figure`, the chart to be drawn there. */
    chart?: Chart;
  }
}

/** A passage as safe HTML. Its elements keep their positions in `file`. */
export interface Prose {
  readonly file: SourceFile;
  readonly tree: Root;
}

const handlers: Options["handlers"] = {
  callout(state, node: Callout) {
    const aside = h("aside", { dataKind: node.kind, dataTitle: node.title }, state.all(node));
    state.patch(node, aside);
    return aside;
  },
  table(state, node: Table) {
    // In a generated table, where every part has the place of the fence, bold marks the best figure.
    visit(node, "strong", (strong) => {
      if (
        strong.position?.start.line === node.position?.start.line &&
        strong.position?.end.line === node.position?.end.line
      )
        strong.data = { hProperties: { dataBest: "" } };
    });
    const table = defaultHandlers.table(state, node);
    if (node.data?.caption) table.children.unshift(h("caption", node.data.caption));
    table.properties.dataNote = node.data?.note;
    return table;
  },
};

/** A chart crosses the allow-list as data that no HTML can spell, so the list need not let any SVG in. */
function holdCharts(): (tree: Root) => void {
  return (tree) => {
    visit(tree as Node, "chart", (chart: Node, index?: number, parent?: Parent) => {
      if (parent && index !== undefined) parent.children[index] = { ...h("figure"), data: { chart: chart as Chart } };
    });
  };
}

const passThrough: Chart["type"][] = ["chart"];
const toHtml = unified().use(remarkRehype, { allowDangerousHtml: true, handlers, passThrough });
const withRawHtml = toHtml().use(rehypeRaw, { passThrough }).use(holdCharts).use(rehypeSanitize, ALLOW_LIST).freeze();
const withoutRawHtml = toHtml().use(holdCharts).use(rehypeSanitize, ALLOW_LIST).freeze();
const writer = unified().use(rehypeStringify).freeze();

function hasRawHtml(tree: Markdown): boolean {
  let found = false;
  visit(tree, "html", (node) => {
    found = node.value.trim() !== "";
    return found ? EXIT : undefined;
  });
  return found;
}

/** The reader of raw HTML wants offsets, which the nodes that we make ourselves may lack. */
function addOffsets({ file, tree }: Passage): void {
  visit(tree, ({ position }) => {
    for (const point of position ? [position.start, position.end] : []) point.offset ??= offsetOf({ file, ...point });
  });
}

/** The passage's tree is changed on the way, so pass a copy of one that is needed again. */
export function proseOf({ file, tree }: Passage, report: Report): Prose {
  tameHtml(tree, file, report);
  addOffsets({ file, tree });
  // Reading raw HTML means parsing the whole passage a second time, and most passages have none.
  return { file, tree: (hasRawHtml(tree) ? withRawHtml : withoutRawHtml).runSync(tree) };
}

export function htmlOf({ tree }: Prose): string {
  return writer.stringify(tree);
}

export function placeOfElement(file: SourceFile, element: Element): Place {
  const { line, column } = element.position?.start ?? { line: 1, column: 1 };
  return { file, line, column };
}

export function childElements(parent: Element, ...tagNames: string[]): Element[] {
  return parent.children
    .filter((child) => child.type === "element")
    .filter(({ tagName }) => tagNames.includes(tagName));
}
