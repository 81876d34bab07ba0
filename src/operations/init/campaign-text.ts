import { isMap, isNode, isScalar, isSeq, type Node, type Pair, parseDocument } from "yaml";
import { nameKey } from "../../engine/formula/names.ts";

// These change a campaign.yaml's text where it stands. Writing the document out again would move its comments.

function read(text: string, key: string): { top: unknown; pair?: Pair } {
  const top = parseDocument(text, { schema: "failsafe" }).contents;
  const pairs: Pair[] = isMap(top) ? top.items : [];
  return { top, pair: pairs.find((each) => isScalar(each.key) && nameKey(String(each.key.value)) === nameKey(key)) };
}

const startOf = (node: unknown): number => (isNode(node) ? (node.range?.[0] ?? 0) : 0);
const endOf = (node: unknown): number => (isNode(node) ? (node.range?.[1] ?? 0) : 0);

function spliced(text: string, from: number, words: string, to = from): string {
  return text.slice(0, from) + words + text.slice(to);
}

function indentOf(text: string, node: unknown): string {
  return /^ */.exec(text.slice(text.lastIndexOf("\n", startOf(node)) + 1))?.[0] ?? "";
}

/** The text with more lines after the one that `at` is in. */
function withLines(text: string, at: number, lines: readonly string[]): string {
  const lineEnd = at + text.slice(at).search(/\r?\n|$/);
  return spliced(text, lineEnd, ["", ...lines].join(text.includes("\r\n") ? "\r\n" : "\n"));
}

/** Undefined when the list under `key` has no such item. `item` must be plain enough to need no quotes. */
export function withItemReplaced(text: string, key: string, old: string, item: string): string | undefined {
  const list = read(text, key).pair?.value;
  const entry = (isSeq(list) ? list.items : [list]).find(
    (each) => isScalar(each) && nameKey(String(each.value)) === nameKey(old),
  );
  return entry ? spliced(text, startOf(entry), item, endOf(entry)) : undefined;
}

/** The text with `item` at the end of the list under `key`, which is made if need be. */
export function withItemAdded(text: string, key: string, item: string): string {
  const { top, pair } = read(text, key);
  const isFlow = isMap(top) && top.flow;
  if (!pair) {
    if (isFlow) return spliced(text, startOf(top) + 1, `${key}: [${item}], `);
    const end = text.slice(0, /^\.\.\.\s*$/m.exec(text)?.index).trimEnd().length;
    const indent = indentOf(text, top);
    return withLines(text, end, [`${indent}${key}:`, `${indent}  - ${item}`]);
  }
  const list = pair.value as Node | null;
  if (isSeq(list)) {
    const last = list.items.at(-1);
    if (!list.flow) return withLines(text, endOf(last), [`${indentOf(text, list)}- ${item}`]);
    return last ? spliced(text, endOf(last), `, ${item}`) : spliced(text, startOf(list) + 1, item);
  }
  const typed = text.slice(startOf(list), endOf(list));
  if (!typed && !isFlow) return withLines(text, endOf(pair.key), [`${indentOf(text, pair.key)}  - ${item}`]);
  const kept = isScalar(list) && !list.value ? "" : `${typed}, `;
  return spliced(text, startOf(list), `[${kept}${item}]`, endOf(list));
}
