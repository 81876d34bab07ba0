import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import type { SourceFile } from "../../diagnostics/place.ts";
import type { Report } from "../../diagnostics/report.ts";
import { checkMarkdownLimits } from "../markdown-limits.ts";
import { callouts } from "./callouts.ts";
import { captions } from "./captions.ts";
import type { Passage } from "./nodes.ts";
import { tableShapes } from "./table-shapes.ts";

/** Each mends or enriches the tree in place. Captions go before shapes, as a caption can look like a row. */
const PLUGINS: readonly ((passage: Passage, report: Report) => void)[] = [callouts, captions, tableShapes];

// A lone tilde means "about" in rules text, as in "~30 feet".
const parser = unified().use(remarkParse).use(remarkGfm, { singleTilde: false }).use(remarkFrontmatter).freeze();

export function parseMarkdown(file: SourceFile, report: Report): Passage {
  checkMarkdownLimits(file);
  const passage: Passage = { file, tree: parser.parse(file.text) };
  for (const plugin of PLUGINS) plugin(passage, report);
  return passage;
}
