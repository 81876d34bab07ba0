import { isAlias, isMap, isScalar, isSeq, type Node, parseDocument, visit, type YAMLError } from "yaml";
import { lineText, type Place, placeAt, type SourceFile } from "../diagnostics/place.ts";
import type { Report } from "../diagnostics/report.ts";
import { didYouMean, quoted, someOf } from "../diagnostics/words.ts";
import { valueName } from "../formula/names.ts";
import type { Locate } from "../formula/tokens.ts";
import { readAmount, readYesNo } from "../ruleset/literals.ts";
import type { Written } from "../ruleset/rule.ts";

export const MOST_ALIASES = 30;

/** A piece of text, with the place in its file of any stretch of it. */
export interface Located extends Written {
  readonly locate: Locate;
}

interface Origin {
  readonly text: string;
  readonly locate: Locate;
  readonly report: Report;
  readonly resolve: (node: unknown) => unknown;
}

const QUOTE_HINT = `If the value starts with a quotation mark, a bracket or a brace, or has ": " in it, put single quotes round all of it.`;
const SYNTAX_HINTS: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "Indent with spaces, not tabs.",
  BAD_INDENT: "Lines that belong together must start in the same column, and every [ or { must be closed.",
  MISSING_CHAR: "Check that each key has a colon and a space after it, and that every quotation mark is closed.",
  BLOCK_AS_IMPLICIT_KEY: `Check that this line is indented like its neighbours. ${QUOTE_HINT}`,
  MULTILINE_IMPLICIT_KEY: "Each key needs a colon and a space after it.",
};

/** What looks like a key under another, in text that is not good YAML. */
const INNER_KEY = /(?:^[ \t]|[{,])[ \t]*(\p{L}[\p{L}\p{N}_ -]{0,80}):/gmu;

const unclosed = (text: string): boolean => text.split("(").length > text.split(")").length;

/**
 * A part of a YAML document, which may be absent. Each way of reading it reports what does not fit and gives what
 * does, so that one slip never hides another. Every scalar is text until something asks for more.
 */
export class Yaml {
  readonly #origin: Origin;
  readonly #node: unknown;
  /** What messages call this part. */
  readonly key: Written;

  constructor(origin: Origin, node: unknown, key: Written) {
    this.#origin = origin;
    this.#node = origin.resolve(node);
    this.key = key;
  }

  get report(): Report {
    return this.#origin.report;
  }

  get isAbsent(): boolean {
    return !this.#node || (isScalar(this.#node) && this.#node.type === "PLAIN" && this.#node.value === "");
  }

  get isMap(): boolean {
    return isMap(this.#node);
  }

  get isList(): boolean {
    return isSeq(this.#node);
  }

  get place(): Place {
    const range = this.isAbsent ? undefined : (this.#node as Node).range;
    return range ? this.#origin.locate(range[0], range[1] - range[0]) : this.key.place;
  }

  #mismatch(expected: string, hint: string): undefined {
    const found = this.isMap ? "keys with values" : this.isList ? "a list" : quoted(this.located()?.text ?? "");
    this.report.error("wrong-shape", this.place, `${this.key.text} has ${found}; expected ${expected}`, hint);
    return undefined;
  }

  located(): Located | undefined {
    const node = this.#node;
    if (this.isAbsent) return undefined;
    if (!isScalar(node)) return this.#mismatch("one value", QUOTE_HINT);
    const text = String(node.value).trim();
    const { text: source, locate } = this.#origin;
    const [from = 0, to = 0] = node.range ?? [];
    const start = node.type === "PLAIN" ? from : node.type?.startsWith("BLOCK") ? source.indexOf("\n", from) : from + 1;
    // Quoting and folding move letters about, so find each again in the source, in order.
    const sourceOffset = (offset: number): number => {
      if (source.startsWith(text, start)) return start + offset;
      let at = start - 1;
      for (const letter of text.slice(0, offset + 1).replace(/\s/g, ""))
        at = Math.max(at, source.indexOf(letter, at + 1));
      return Math.min(Math.max(at, start), to);
    };
    return {
      text,
      place: locate(sourceOffset(0), text.length),
      locate: (offset, length) => locate(sourceOffset(offset), length),
    };
  }

  text(): string | undefined {
    return this.located()?.text;
  }

  flag(): boolean | undefined {
    const text = this.text();
    return text === undefined ? undefined : (readYesNo(text) ?? this.#mismatch("yes or no", "Write yes or no."));
  }

  number(): number | undefined {
    const text = this.text();
    return text === undefined
      ? undefined
      : (readAmount(text)?.value ?? this.#mismatch("a number", "Write it in figures."));
  }

  oneOf<const T extends string>(allowed: readonly T[]): T | undefined {
    const text = this.text();
    const found = allowed.find((word) => valueName(word) === valueName(text ?? ""));
    if (text === undefined || found) return found;
    return this.#mismatch(someOf(allowed) + didYouMean(text, allowed), "Choose one of those.");
  }

  /** One thing by itself counts as a list of one. */
  items(): Yaml[] {
    if (!isSeq(this.#node)) return this.isAbsent ? [] : [this];
    return this.#node.items.map((item) => new Yaml(this.#origin, item, this.key)).filter((item) => !item.isAbsent);
  }

  words(): Located[] {
    return this.items().flatMap((item) => item.located() ?? []);
  }

  /** Inside { }, YAML cuts `a: max(1, 2)` at the comma. This joins such pieces up again. */
  #pairs(): { key: unknown; value: unknown }[] {
    if (!isMap(this.#node)) return [];
    const pairs: { key: unknown; value: unknown }[] = [];
    for (const { key, value } of this.#node.items) {
      const last = pairs.at(-1);
      const cut = last?.value ?? last?.key;
      if (
        last &&
        isScalar(cut) &&
        cut.type === "PLAIN" &&
        isScalar(key) &&
        this.#node.flow &&
        unclosed(String(cut.value)) &&
        !(last.value && value)
      ) {
        const [from = 0] = cut.range ?? [];
        const [, to = from] = key.range ?? [];
        Object.assign(cut, { value: this.#origin.text.slice(from, to), range: [from, to, to] });
        last.value ??= value;
      } else pairs.push({ key, value });
    }
    return pairs;
  }

  entries(): (Yaml & { readonly key: Located })[] {
    if (!this.isAbsent && !this.isMap)
      this.#mismatch(
        "names, each with a value",
        "Put each on a line of its own, indented, as name: value, with no dash before it.",
      );
    const lines = new Map<string, number>();
    return this.#pairs().flatMap(({ key: keyNode, value }) => {
      const key = new Yaml(this.#origin, keyNode, this.key).located();
      if (!key) return [];
      const line = lines.get(key.text.toLowerCase());
      lines.set(key.text.toLowerCase(), line ?? key.place.line);
      if (line === undefined) return [new Yaml(this.#origin, value, key) as Yaml & { key: Located }];
      this.#twice(key, line);
      return [];
    });
  }

  #twice(key: Written, firstLine: number): void {
    const message = `${quoted(key.text)} is given twice; it is also on line ${firstLine}`;
    this.report.error("duplicate-key", key.place, message, "Keep one, and move into it what the other has.");
  }

  /** The parts under known keys. Any other key is an error, unless `others` is `ignored`. */
  fields<const K extends string>(known: readonly K[], others: "refused" | "ignored" = "refused"): Record<K, Yaml> {
    const found = new Map<string, Yaml>();
    let before: Yaml | undefined;
    for (const entry of this.entries()) {
      const name = valueName(entry.key.text);
      const twin = found.get(name);
      if (twin && known.includes(name as K)) this.#twice(entry.key, twin.key.place.line);
      found.set(name, twin ?? entry);
      if (others === "ignored" || known.includes(name as K)) {
        before = entry;
        continue;
      }
      const message = `unknown key ${quoted(entry.key.text)}${didYouMean(name, known)}`;
      const indent = before?.isAbsent ? `If it belongs under ${before.key.text}, indent it by two spaces. ` : "";
      const hint = `${indent}Here a key can be ${someOf(known, 40)}.`;
      this.report.error("unknown-key", entry.key.place, message, hint);
    }
    const absent = (text: string): Yaml => new Yaml(this.#origin, undefined, { text, place: this.key.place });
    return Object.fromEntries(known.map((name) => [name, found.get(name) ?? absent(name)])) as Record<K, Yaml>;
  }

  /** Reports this part if it is absent. */
  required(example: string): this {
    if (this.isAbsent)
      this.report.error(
        "missing-key",
        this.key.place,
        `${quoted(this.key.text)} needs a value`,
        `For example, ${example}`,
      );
    return this;
  }
}

/** Places in a block of `file` that starts on `firstLine`. Its lines may be indented or quoted in the file. */
function locatorFor(file: SourceFile, text: string, firstLine: number): Locate {
  const block = { path: file.path, text };
  return (offset, length) => {
    const inner = placeAt(block, offset);
    const outer = { file, line: firstLine + inner.line - 1, column: 1 };
    const shift = Math.max(0, lineText(outer).length - lineText(inner).length);
    return { ...outer, column: inner.column + shift, length };
  };
}

/** Undefined when the text is not YAML, which is then reported. */
export function parseYaml(
  block: { file: SourceFile; text: string; firstLine: number },
  what: Written,
  report: Report,
): Yaml | undefined {
  // Word processors put in spaces that YAML does not take for spaces. One letter for one keeps every place.
  const text = block.text.replace(/[\u00a0\u2007\u202f]/g, " ");
  const locate = locatorFor(block.file, text, block.firstLine);
  const document = parseDocument(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false });
  const refuse = (code: string, offset: number, message: string, hint: string): undefined => {
    report.error(code, locate(offset, 1), message, hint);
    report.lose(Array.from(text.matchAll(INNER_KEY), ([, key = ""]) => key));
    return undefined;
  };
  const [error] = document.errors;
  if (error) {
    const hint = SYNTAX_HINTS[error.code] ?? QUOTE_HINT;
    return refuse("yaml-syntax", error.pos[0], `${what.text} cannot be read as YAML: ${error.message}`, hint);
  }
  let tagged: Node | undefined;
  visit(document, {
    Node(_, node) {
      if (node.tag && !node.tag.startsWith("tag:yaml.org")) tagged ??= node;
      const end = isScalar(node) && node.type === "PLAIN" ? node.range?.[1] : undefined;
      if (end !== undefined && /^ #\d/.test(text.slice(end, end + 3))) {
        const hint = "To keep it, put single quotes round the whole value. For a comment, put a space after the #.";
        report.warn("yaml-comment", locate(end + 1, 1), "the rest of this line is a comment, and is left out", hint);
      }
    },
  });
  if (tagged) {
    // YAML would drop the mark, and so turn `! has(shield)` into its opposite.
    const offset = Math.max(0, text.lastIndexOf("!", tagged.range?.[0]));
    const hint = 'In a formula, write "not". Put other text in single quotes.';
    return refuse("yaml-syntax", offset, 'a value cannot start with "!"', hint);
  }
  let aliases = 0;
  let lost: Node | undefined;
  visit(document, {
    Alias(_, alias) {
      if (++aliases > MOST_ALIASES || !alias.resolve(document)) lost = alias;
      return lost ? visit.BREAK : undefined;
    },
  });
  if (lost) {
    const message =
      aliases > MOST_ALIASES
        ? `there are more than ${MOST_ALIASES} YAML aliases`
        : "a value that starts with * is a YAML alias, and this one refers to nothing";
    const code = aliases > MOST_ALIASES ? "limit" : "yaml-syntax";
    return refuse(code, lost.range?.[0] ?? 0, message, "Write the value out, in single quotes.");
  }
  const resolve = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);
  return new Yaml({ text, locate, report, resolve }, document.contents, what);
}
