import { quoted } from "../../diagnostics/words.ts";
import type { Span } from "../code.ts";
import { checkGrownText } from "../grown-text.ts";
import type { Plugin, Reading } from "../plugin.ts";
import { isNearMiss } from "../secrets/audience.ts";
import { GM_CLOSE, GM_OPEN } from "../secrets/stretches.ts";
import { isGmLabel, mentionsGm, mentionsPlayers } from "../secrets/words.ts";
import { lookUp } from "../setting.ts";
import { type Edit, isInside, SourceText } from "../source-text.ts";
import { commentsIn } from "./comments.ts";
import { includeOf, type Tag, tagsIn } from "./liquid-tags.ts";
import { evaluate, holds, textOfValue, type Value, type Variables, valueOfTerm } from "./liquid-values.ts";

const DEEPEST_INCLUDE = 10;
/** In characters, for one page. Each include takes a hundred besides its text. */
const MOST_INCLUDED = 1_000_000;
const MARGIN = /^(?:[ \t>]|(?:[-*+]|\d{1,9}[.)]) ){0,80}/;
const OPENS_BLOCK = /^(?:[#>|`~=:{ \t-]|[*+] |\d{1,9}[.)] |<\/?div|!!!)/;
const MARKER = /(?:\[ ?! ?|\{:? ?\.|\{\{|^[>*_[ ]{0,20})([\p{L} -]{2,24})/gmu;

/** A page, or a file that it includes, as it is being filled in. */
interface Filling {
  readonly reading: Reading;
  readonly assigned: Map<string, Value>;
  readonly budget: { left: number };
  readonly parameters?: ReadonlyMap<string, Value>;
  /** Where the page has the include that led here. */
  readonly at?: number;
  readonly depth: number;
  /** It is under a condition or in a loop that cannot be worked out, so what it assigns is not known either. */
  readonly isUnsure: boolean;
}

function variablesOf({ reading, assigned, parameters, budget }: Filling): Variables {
  const { site } = reading.setting;
  const find: Variables = (name) => {
    const [, owner, key = ""] = /^(\w+)\.(.+)$/.exec(name) ?? [];
    if (owner === "include" && parameters && !key.includes("."))
      return parameters.has(key) ? parameters.get(key) : null;
    if (owner === "page") return reading.field(key);
    // The booklet's links and pictures start from its own folder.
    if (owner === "site" && /^(?:base)?url$/.test(key)) return "";
    if (owner === "site" || owner === "config") return lookUp(site, key);
    return assigned.has(name) ? assigned.get(name) : lookUp(site, `extra.${name}`);
  };
  return (name) => {
    const value = find(name);
    budget.left -= textOfValue(value).length;
    return budget.left < 0 ? undefined : value;
  };
}

/** Text in place of a tag. However many lines it has, it stays in the cell, list, quotation or secret that held the tag. */
function inPlaceOf({ start, end }: Span, text: string, page: string): Edit {
  const before = page.slice(Math.max(0, start - 1000), start);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const tail = /^[ \t]*\n/.exec(page.slice(end, end + 40))?.[0];
  if (text === "" && tail && /^[ \t>]*$/.test(line))
    return { start: start - line.length, end: end + tail.length, text };
  if (!text.includes("\n") && !OPENS_BLOCK.test(text)) return { start, end, text };
  const paragraph = before.split(/\n[ \t]*\n/).at(-1) + (page.slice(end, end + 1000).split(/\n[ \t]*\n/)[0] ?? "");
  const margin = (MARGIN.exec(line)?.[0] ?? "").replace(/[^>\t]/g, " ");
  if (/^[ \t>]*\|/.test(line)) return { start, end, text: text.replaceAll("\n", " ") };
  const isMarked = [...paragraph.matchAll(MARKER)].some(([, name = ""]) => isGmLabel(name));
  return { start, end, text: (isMarked ? forGm(text) : text).replaceAll("\n", `\n${margin}`) };
}

function forGm(text: string): string {
  const gapBy = (line: string): string => (OPENS_BLOCK.test(line) ? "\n\n" : "");
  return GM_OPEN + gapBy(text) + text + gapBy(text.slice(text.lastIndexOf("\n") + 1)) + GM_CLOSE;
}

function warn({ reading, at }: Filling, tag: Tag, code: string, message: string, hint: string): void {
  reading.report.warn(code, reading.source.placeAt(at ?? tag.start), message, hint);
}

function included(tag: Tag, filling: Filling): string | undefined {
  const { reading, budget, depth } = filling;
  const include = includeOf(tag);
  const file = include && lookUp(reading.setting.includes, `${include.tag} ${include.name}`);
  if (!include || !file) return undefined;
  budget.left -= file.text.length + 100;
  if (depth >= DEEPEST_INCLUDE || budget.left < 0) {
    const message = `${quoted(include.name)} includes itself, or comes after too many other includes, so it is left out`;
    warn(filling, tag, "limit", message, "Paste its text here instead.");
    return "";
  }
  const parameters = new Map(include.typed.map(([key, term]) => [key, valueOfTerm(term, variablesOf(filling))]));
  // What a secret file assigns is not for the rest of the page.
  const assigned = file.isSecret ? new Map<string, Value>() : filling.assigned;
  const source = new SourceText({ path: include.name, text: file.text });
  fill(source, tagsIn(file.text), { ...filling, assigned, parameters, at: filling.at ?? tag.start, depth: depth + 1 });
  const text = source.text.replace(/^\s*\n/, "").trimEnd();
  const isDoubtful =
    include.name
      .replace(/\.\w+$/, "")
      .split("/")
      .some(isGmLabel) ||
    [...parameters].some(
      ([key, value]) =>
        isNearMiss(key, textOfValue(value)) || (/^(?:type|kind|class)$/.test(key) && isGmLabel(textOfValue(value))),
    );
  if (isDoubtful && !file.isSecret) {
    const message = "this include looks meant for the GM only, so it is kept from the players";
    const hint =
      'To say so, give its file "audience: gm". To let them have it, use a name that does not speak of the GM.';
    warn(filling, tag, "maybe-secret", message, hint);
  }
  return text && (file.isSecret || isDoubtful) ? forGm(text) : text;
}

/** Which branch of a condition is taken, or -1 for none. One about the GM or the players is never worked out here. */
function branchTaken(branches: readonly Tag[], variables: Variables): number | undefined {
  if (branches.some(({ rest }) => mentionsGm(rest) || mentionsPlayers(rest))) return undefined;
  // A page's and a site's settings choose between editions, all of which are printed.
  const known: Variables = (name) => (/^(?:page|site|config)\./.test(name) ? undefined : variables(name));
  for (const [at, { name, rest }] of branches.entries()) {
    if (name === "case") continue;
    const cases = name === "when" ? rest.split(/,| or /).map((term) => `${branches[0]?.rest} == ${term}`) : [rest];
    const result = name === "else" || holds(cases.join(" or "), known);
    if (result === undefined) return undefined;
    if (result !== (name === "unless")) return at;
  }
  return -1;
}

function output(tag: Tag, filling: Filling): string | undefined {
  const { value, skipped } = evaluate(tag.rest, variablesOf(filling));
  // Braces round a bare number or word are another dialect's, or plain text.
  const isLiteral = /^(?:[-\d]|["'“][^|]*$|(?:true|false|nil|null|blank|empty)$)/.test(tag.rest);
  filling.budget.left -= isLiteral ? 0 : textOfValue(value).length;
  if (value === undefined || isLiteral || filling.budget.left < 0) return undefined;
  for (const name of skipped) {
    const message = `the filter ${quoted(name)} is not run, so the value is printed without it`;
    warn(filling, tag, "not-run", message, "Type what it stands for.");
  }
  return textOfValue(value);
}

/** Works out the tags whose results can be known, and leaves the others as they are. */
function fill(source: SourceText, tags: readonly Tag[], outer: Filling): void {
  const { text: page } = source;
  const edits: Edit[] = [];
  const put = (span: Span, text: string): void => void edits.push(inPlaceOf(span, text, page));
  /** From the tag that ends a branch that was taken, to the end of its block. */
  const leaps = new Map<number, number>();
  let unsureUntil = -1;
  for (let at = 0; at < tags.length; at++) {
    const tag = tags[at] as Tag;
    const filling = { ...outer, isUnsure: outer.isUnsure || at < unsureUntil };
    const { assigned, isUnsure } = filling;
    const dropTo = (last: number): void => {
      put({ start: tag.start, end: tags[last]?.end ?? tag.end }, "");
      at = last;
    };
    const [last = tags.length] = tag.parts?.slice(-1) ?? [];
    const leap = leaps.get(at);
    if (leap !== undefined) dropTo(leap);
    else if (tag.name === "assign") {
      const [, name = "", expression = ""] = /^([\w-]+)\s*=(.*)$/s.exec(tag.rest) ?? [];
      const { value, skipped } = evaluate(expression, variablesOf(filling));
      assigned.set(name, isUnsure || skipped.length > 0 ? undefined : value);
      dropTo(at);
    } else if (tag.name === "capture") {
      const isKnown = tag.parts && !isUnsure && filling.depth < DEEPEST_INCLUDE;
      assigned.set(tag.rest, isKnown ? captured(page.slice(tag.end, tags[last]?.start), tag, filling) : undefined);
      if (isKnown) dropTo(last);
    } else if (/^(?:if|unless|case|for|tablerow)$/.test(tag.name)) {
      const parts = [at, ...(tag.parts ?? [])];
      const branches = parts.slice(0, -1).map((index) => tags[index] as Tag);
      const isCondition = tag.parts && !/^(?:for|tablerow)$/.test(tag.name);
      const taken = isCondition ? branchTaken(branches, variablesOf(filling)) : undefined;
      if (taken === undefined) unsureUntil = Math.max(unsureUntil, last);
      else if (taken < 0) dropTo(last);
      else {
        leaps.set(parts[taken + 1] ?? last, last);
        dropTo(parts[taken] ?? at);
      }
    } else {
      const text = tag.name ? included(tag, filling) : output(tag, filling);
      if (text !== undefined) put(tag, text);
    }
  }
  source.edit(edits);
}

function captured(text: string, tag: Tag, filling: Filling): string {
  const source = new SourceText({ path: "", text });
  fill(source, tagsIn(text), { ...filling, at: filling.at ?? tag.start, depth: filling.depth + 1 });
  return source.text.trim();
}

/** Jekyll's includes, and the plain values that a page, its site or an include's parameters give. */
export const includes: Plugin = {
  rewrite(reading) {
    const { source } = reading;
    if (!/\{%|\{\{-? *(?:site|page|config)[.[]/.test(source.text) && !reading.setting.site) return;
    const comments = [...commentsIn(source), ...source.between(/<!--/g, /-->/g)].sort((a, b) => a.start - b.start);
    const isComment = (offset: number): boolean => isInside(comments, offset);
    const tags = tagsIn(source.text, (offset) => !source.isCode(offset) && !isComment(offset));
    fill(source, tags, { reading, assigned: new Map(), budget: { left: MOST_INCLUDED }, depth: 0, isUnsure: false });
    if (tags.length > 0) checkGrownText(source);
  },
};
