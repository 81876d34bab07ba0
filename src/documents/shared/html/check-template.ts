import Handlebars from "handlebars";
import { type Place, placeAt, type SourceFile } from "../../../diagnostics/place.ts";
import type { Report } from "../../../diagnostics/report.ts";
import { didYouMean, quoted, someOf } from "../../../diagnostics/words.ts";

/** As much of a node of Handlebars' syntax tree as is checked. */
interface Node {
  readonly type: string;
  readonly loc: { readonly start: { readonly line: number; readonly column: number } };
  readonly original?: string;
  readonly parts?: readonly string[];
  readonly path?: Node;
  readonly name?: Node;
  readonly params?: readonly Node[];
  readonly hash?: { readonly pairs: readonly { readonly value: Node }[] };
  readonly body?: readonly Node[];
  readonly program?: Node;
  readonly inverse?: Node;
}

const BLOCKS = ["if", "unless", "each", "with"];
const HELPERS = [...BLOCKS, "lookup", "log", "helperMissing", "blockHelperMissing"];
const INNARDS = /^(?:constructor|prototype|__\w+__)$/;
const WHAT_IS_ALLOWED = "A template has {{values}}, {{> partials}} and the blocks #if, #unless, #each and #with.";

function parsed(file: SourceFile, report: Report): Node | undefined {
  try {
    return Handlebars.parse(file.text) as unknown as Node;
  } catch (error) {
    const { message, lineNumber, column = 0 } = error as Error & { lineNumber?: number; column?: number };
    const line = lineNumber ?? Number(/on line (\d+)/.exec(message)?.[1] ?? 1);
    const [, opened, closed] = /^(\S+) doesn't match (\S+)/.exec(message) ?? [];
    const why = opened
      ? `{{#${opened}}} is closed by {{/${closed}}}`
      : message.includes("got 'EOF'")
        ? "it ends with a block or a tag still open"
        : "a tag here is not complete";
    const hint = "Each {{ needs its }}, and each {{#block}} its {{/block}}.";
    report.error("bad-template", { file, line, column: column + 1 }, `this template cannot be read: ${why}`, hint);
    return undefined;
  }
}

function faultIn(
  { type, path, name, params = [], hash, parts }: Node,
  partials: readonly string[],
): string | undefined {
  const called = String(path?.original ?? "");
  if (type.startsWith("Decorator") || type === "SubExpression" || type === "PartialBlockStatement")
    return "this kind of tag is not allowed";
  if (parts?.some((part) => INNARDS.test(part))) return "a template may read only the document's own values";
  if (type === "PartialStatement") {
    const partial = String(name?.original ?? "");
    if (params.length > 1) return "a partial takes one value at most";
    return partials.includes(partial)
      ? undefined
      : `unknown partial ${quoted(partial)}${didYouMean(partial, partials)}`;
  }
  if (BLOCKS.includes(called))
    return type === "BlockStatement" && params.length === 1
      ? undefined
      : `expected {{#${called} value}}, with one value`;
  const isCall = path && (params.length > 0 || hash || HELPERS.includes(called));
  return isCall ? `unknown helper ${quoted(called)}${didYouMean(called, BLOCKS)}` : undefined;
}

/** Reports what would keep a campaign's template from working. `partials` are the names of those beside it. */
export function checkTemplate(file: SourceFile, self: string, partials: readonly string[], report: Report): void {
  const walk = (node: Node | undefined, inBlock: boolean): void => {
    if (!node) return;
    const place = (): Place => ({ file, line: node.loc.start.line, column: node.loc.start.column + 1 });
    const isPartial = node.type === "PartialStatement";
    const isEndless = isPartial && !inBlock && node.name?.original === self;
    const fault = isEndless ? "this template includes itself without end" : faultIn(node, partials);
    const hint = isPartial ? `A partial is one of ${someOf(partials)}.` : WHAT_IS_ALLOWED;
    if (fault) report.error("bad-template", place(), fault, hint);
    const values = [node.path, ...(node.params ?? []), ...(node.hash?.pairs ?? []).map(({ value }) => value)];
    for (const part of [...values, ...(node.body ?? [])]) walk(part, inBlock);
    for (const part of [node.program, node.inverse]) walk(part, true);
  };
  walk(parsed(file, report), false);
  for (const { 0: tag, index } of file.text.matchAll(/<(?:script|iframe|object|embed|link)\b|<meta[^>]*refresh/gi)) {
    const hint = "Nothing is run or fetched while a document is printed. Put CSS under styles in campaign.yaml.";
    report.error("bad-template", placeAt(file, index, tag.length), `a template may not have ${tag}>`, hint);
  }
  for (const { index } of file.text.matchAll(/<img\b[^>]*\bsrc=["'](?!data:|\{\{)/gi)) {
    const hint = 'Put it in CSS instead, as in content: url("crest.png").';
    report.warn("image-left-out", placeAt(file, index, 4), "a picture that a template names is not printed", hint);
  }
}
