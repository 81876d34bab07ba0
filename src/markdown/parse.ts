import MarkdownIt from "markdown-it";
import type { SourceFile } from "../diagnostics/place.ts";
import type { Report } from "../diagnostics/report.ts";
import { callouts } from "./callouts.ts";
import { captions } from "./captions.ts";
import { admonitions } from "./dialects/admonitions.ts";
import { attributes } from "./dialects/attributes.ts";
import { blockIds } from "./dialects/block-ids.ts";
import { brewBoxes } from "./dialects/brew-boxes.ts";
import { brewMarks } from "./dialects/brew-marks.ts";
import { brewSpans } from "./dialects/brew-spans.ts";
import { commentHeadings } from "./dialects/comment-headings.ts";
import { comments } from "./dialects/comments.ts";
import { contents } from "./dialects/contents.ts";
import { curlyBlocks } from "./dialects/curly-blocks.ts";
import { definitions } from "./dialects/definitions.ts";
import { drawings } from "./dialects/drawings.ts";
import { highlights } from "./dialects/highlights.ts";
import { htmlBlocks } from "./dialects/html-blocks.ts";
import { includes } from "./dialects/includes.ts";
import { leftovers } from "./dialects/leftovers.ts";
import { lineBreaks } from "./dialects/line-breaks.ts";
import { liquid } from "./dialects/liquid.ts";
import { plainText } from "./dialects/plain-text.ts";
import { pluginCode } from "./dialects/plugin-code.ts";
import { statblocks } from "./dialects/statblocks.ts";
import { tags } from "./dialects/tags.ts";
import { wikilinks } from "./dialects/wikilinks.ts";
import { wrappers } from "./dialects/wrappers.ts";
import { flavourOf } from "./flavour.ts";
import { footnotes } from "./footnotes.ts";
import { fieldsIn, takeFrontMatter } from "./front-matter.ts";
import { gfm } from "./gfm.ts";
import { checkMarkdownLimits } from "./limits.ts";
import { DEEPEST_BLOCK, nesting } from "./nesting.ts";
import type { Passage } from "./nodes.ts";
import { locateTokens } from "./phrasing.ts";
import type { Plugin, Reading } from "./plugin.ts";
import { audienceOf } from "./secrets/audience.ts";
import { gmConditions } from "./secrets/conditions.ts";
import { nearMarkers } from "./secrets/markers.ts";
import { gmStretches } from "./secrets/stretches.ts";
import type { Setting } from "./setting.ts";
import { SourceText } from "./source-text.ts";
import { tableShapes } from "./table-shapes.ts";
import { tables } from "./tables.ts";
import { treeOf } from "./tree.ts";

/**
 * Each step runs in this order. Conditions are marked before their tags are taken out. Comments go next, so that nothing
 * in one is acted on; boxes are made before their
 * lines are rearranged; and captions go before shapes, as a caption can look like a row.
 */
const PLUGINS: readonly Plugin[] = [
  drawings,
  includes,
  gmConditions,
  comments,
  liquid,
  brewMarks,
  curlyBlocks,
  plainText,
  tags,
  nesting,
  wrappers,
  htmlBlocks,
  tables,
  admonitions,
  statblocks,
  callouts,
  blockIds,
  attributes,
  brewBoxes,
  pluginCode,
  wikilinks,
  highlights,
  footnotes,
  captions,
  brewSpans,
  tableShapes,
  definitions,
  lineBreaks,
  gfm,
  gmStretches,
  nearMarkers,
  commentHeadings,
  leftovers,
  contents,
];

const options = { html: true, maxNesting: DEEPEST_BLOCK + 10 };
const parser = new MarkdownIt(options);
// Addresses stay as they were typed. Which of them may be followed is decided when the page is made.
parser.validateLink = () => true;
parser.normalizeLink = (url) => url;
parser.normalizeLinkText = (text) => text;
locateTokens(parser);
for (const { syntax } of PLUGINS) syntax?.(parser);

/** Reads Markdown of any dialect as mdast. Links to other notes and embeds are left for the project to look up. */
export function parseMarkdown(file: SourceFile, report: Report, setting: Setting = {}): Passage {
  checkMarkdownLimits(file);
  const { doubt } = audienceOf(file);
  if (doubt) report.add(doubt);
  const source = SourceText.withPlainLineEnds(file);
  const flavour = flavourOf(source, setting);
  const yaml = takeFrontMatter(source);
  const field = (key: string): string | undefined => fieldsIn(yaml).get(key.toLowerCase())?.join(", ").slice(0, 500);
  const reading: Reading = { source, report, flavour, setting, field, footnotes: new Set(), wrappers: 0 };
  for (const { rewrite } of PLUGINS) rewrite?.(reading);
  const passage: Passage = { file, tree: treeOf(parser, reading) };
  for (const { mend } of PLUGINS) mend?.(passage, reading);
  if (yaml) passage.tree.children.unshift(yaml);
  return passage;
}
