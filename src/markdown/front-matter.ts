import type { Root, Yaml } from "mdast";
import { isMap, isScalar, isSeq, parseDocument } from "yaml";
import { titleBlockOf } from "./dialects/title-block.ts";
import type { SourceText } from "./source-text.ts";

const LONGEST_READ = 20_000;
const OPENINGS: readonly [RegExp, RegExp][] = [
  [/^---[ \t]*\n/, /^(?:---|\.\.\.)[ \t]*$/m],
  [/^\+\+\+[ \t]*\n/, /^\+\+\+[ \t]*$/m],
  // Homebrewery's source begins with this.
  [/^```metadata[ \t]*\n/, /^```[ \t]*$(?:\s*```css\n[^`]*```)?/m],
];

/** A text may also open with a rule, and have another further down. */
function hasKeys(value: string): boolean {
  const first = /^[ \t]*[^\s#].*/m.exec(value)?.[0];
  return first === undefined
    ? !/\n\n|^\n/.test(value)
    : /^\s*(?:[{[]|[-?] |[^*:=>]{1,60}[:=])/.test(first) || /^[a-z_]+:/m.test(value);
}

function taken(source: SourceText, value: string, end: number): Yaml {
  const { line, column } = source.placeAt(end);
  const position = {
    start: { line: 1, column: 1, offset: 0 },
    end: { line, column, offset: source.typedOffset(end) },
  };
  source.edit([{ start: 0, end, text: "" }]);
  return { type: "yaml", value, position };
}

/** Takes the front matter off a text. TOML's simple keys and Pandoc's title block are given as YAML. */
export function takeFrontMatter(source: SourceText): Yaml | undefined {
  for (const [opening, closing] of OPENINGS) {
    const from = opening.exec(source.text)?.[0].length;
    const close = from === undefined ? null : closing.exec(source.text.slice(from));
    if (from === undefined || !close) continue;
    const typed = source.text.slice(from, from + Math.max(0, close.index - 1));
    if (!hasKeys(typed)) return undefined;
    const value = source.text[0] === "+" ? typed.replace(/^(\w+) *= */gm, "$1: ").replace(/^\[.*/ms, "") : typed;
    return taken(source, value, from + close.index + close[0].length);
  }
  const block = titleBlockOf(source.text);
  return block && taken(source, block.value, block.end);
}

const readAlready = new WeakMap<Yaml, Map<string, string[]>>();

/** Front matter as other tools write it: keys in lower case, and only such values as are text or lists of text. */
export function fieldsIn(node: Root["children"][number] | undefined): ReadonlyMap<string, readonly string[]> {
  if (node?.type !== "yaml") return new Map();
  const known = readAlready.get(node);
  if (known) return known;
  const fields = new Map<string, string[]>();
  readAlready.set(node, fields);
  const { contents, errors } = parseDocument(node.value.slice(0, LONGEST_READ), {
    schema: "failsafe",
    uniqueKeys: false,
  });
  for (const { key, value } of isMap(contents) ? contents.items : []) {
    if (!isScalar(key) || (errors.length > 0 && isSeq(value) && value.flow)) continue;
    const items: unknown[] = isSeq(value) ? value.items : [value];
    fields.set(
      String(key.value).toLowerCase(),
      items.flatMap((item) => (isScalar(item) && String(item.value ?? "").trim()) || []),
    );
  }
  // `title: Part 1: The Keep` is not YAML, but what it means is plain.
  const title = errors.length > 0 ? /^title: *([\p{L}\d].*)/imu.exec(node.value)?.[1] : undefined;
  if (title) fields.set("title", [title.trim()]);
  return fields;
}

export function fieldOf(tree: Root, key: string): string | undefined {
  return fieldsIn(tree.children[0]).get(key)?.join(", ") || undefined;
}
