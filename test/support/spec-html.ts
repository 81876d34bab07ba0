import rehypeStringify from "rehype-stringify";
import { unified } from "unified";
import { Report } from "../../src/diagnostics/report.ts";
import { proseOf } from "../../src/documents/shared/html/prose.ts";
import { parseMarkdown } from "../../src/markdown/parse.ts";

const writer = unified().use(rehypeStringify).freeze();
const file = (text) => ({ path: "example.md", text });

/** White space counts only in code and between words. */
function htmlOf(passage): string {
  return writer
    .stringify(proseOf(passage, new Report()).tree)
    .split(/(<pre>.*?<\/pre>)/s)
    .map((part, at) =>
      at % 2
        ? part
        : part
            .replace(/\s+/g, " ")
            .replace(/ ?(<\/?(?:p|li|[uod]l|t\w+|br|hr|h\d|div|blockquote)\b[^>]*>) ?/g, "$1")
            .trim(),
    )
    .join("");
}

/** The HTML that a booklet gets for some Markdown. */
export const printedHtml = (markdown: string) => htmlOf(parseMarkdown(file(markdown), new Report()));

/** A specification's HTML, less what no booklet may have, such as classes and scripts. */
export const allowedHtml = (html: string) =>
  htmlOf({ file: file(html), tree: { type: "root", children: [{ type: "html", value: html.trimEnd() }] } });
