import { Report } from "../../src/diagnostics/report.ts";
import { parseMarkdown } from "../../src/markdown/parse.ts";

const SHORT = {
  paragraph: "p",
  strong: "b",
  emphasis: "i",
  listItem: "li",
  tableRow: "tr",
  tableCell: "td",
  inlineCode: "code",
};

/** A tree on one line: `p(Some b(bold) words)`. */
export function sketch(node): string {
  if (node.type === "text" || node.type === "html") return node.value;
  if (node.type === "break") return "⏎";
  const isInline = !/^(root|callout|blockquote|list|listItem|table|tableRow|footnoteDefinition)$/.test(node.type);
  const inside = node.children?.map(sketch).join(isInline ? "" : " ") ?? node.value ?? node.alt ?? "";
  if (node.type === "root") return inside;
  const name =
    node.type === "heading"
      ? `h${node.depth}`
      : node.type === "callout"
        ? `box:${node.kind}`
        : (SHORT[node.type] ?? node.type);
  const detail = node.url ?? node.title;
  return `${name}${detail ? `[${detail}]` : ""}(${inside})`;
}

export function read(text: string, path = "notes.md") {
  const report = new Report();
  const { tree } = parseMarkdown({ path, text }, report);
  const messages = report.diagnostics.map(({ place, code }) => `${place?.line} ${code}`);
  return { tree, messages, sketch: sketch({ ...tree, children: tree.children.filter(({ type }) => type !== "yaml") }) };
}
