import { type Alias, type Document, isAlias, isCollection, isNode, isPair, isScalar, Lexer, type Node } from "yaml";

export const LONGEST_YAML = 500_000;
export const DEEPEST_YAML = 40;
export const MOST_ALIASES = 200;

/** Why a block of YAML is not read, and where in it. */
export interface Refusal {
  readonly code: string;
  readonly offset: number;
  readonly message: string;
  readonly hint: string;
}

const SPLIT = "Split it among several rule files, and put long lists in tables.";
const tooDeep = (offset: number): Refusal => ({
  code: "limit",
  offset,
  message: `this YAML is nested more than ${DEEPEST_YAML} deep`,
  hint: "Check that each [ and { is closed, and that lines are indented as they should be.",
});

/** What can be told before parsing, which takes a level of the stack for each level of nesting. */
export function refusalOfText(text: string): Refusal | undefined {
  if (text.length > LONGEST_YAML)
    return { code: "limit", offset: 0, message: `this YAML is longer than ${LONGEST_YAML} letters`, hint: SPLIT };
  // The lexer is slow, and most blocks have too few marks to pass the limit however they are arranged.
  const marksIn = (part: string, marks: RegExp): number => part.match(marks)?.length ?? 0;
  const room = DEEPEST_YAML - marksIn(text, /[[{]/g);
  if (text.split("\n").every((line) => marksIn(line, /[-?:]/g) <= room)) return undefined;
  let [offset, brackets, onThisLine] = [0, 0, 0];
  for (const token of new Lexer().lex(text)) {
    if (token === "[" || token === "{") brackets++;
    else if (token === "]" || token === "}") brackets--;
    else if (token === "\n") onThisLine = 0;
    else if (token === "-" || token === "?" || (token === ":" && brackets === 0)) onThisLine++;
    if (brackets + onThisLine > DEEPEST_YAML) return tooDeep(offset);
    // The lexer marks what is coming with control characters of its own.
    if (token.length > 1 || token >= " " || token === "\n" || token === "\t") offset += token.length;
  }
  return undefined;
}

/** What each alias stands for, unless written out in full the document would pass a limit. */
export function followAliases(document: Document): Map<Alias, Node> | Refusal {
  const anchors = new Map<string, Node>();
  const lengths = new Map<Node, number>();
  const targets = new Map<Alias, Node>();
  let written = 0;
  const follow = (alias: Alias): Refusal | undefined => {
    const refuse = (code: string, message: string): Refusal => ({
      code,
      offset: alias.range?.[0] ?? 0,
      message,
      hint: "Write the value out, in single quotes.",
    });
    const target = anchors.get(alias.source);
    if (!target)
      return refuse("yaml-syntax", "a value that starts with * is a YAML alias, and this one refers to nothing");
    if (targets.set(alias, target).size > MOST_ALIASES)
      return refuse("limit", `there are more than ${MOST_ALIASES} YAML aliases`);
    // An alias inside its own anchor has no end.
    written += lengths.get(target) ?? Infinity;
    if (written <= LONGEST_YAML) return undefined;
    return refuse("limit", `with its aliases written out, this YAML would be longer than ${LONGEST_YAML} letters`);
  };
  const walk = (node: unknown, depth: number): Refusal | undefined => {
    if (isPair(node)) return walk(node.key, depth) ?? walk(node.value, depth);
    if (!isNode(node)) return undefined;
    if (isAlias(node)) return follow(node);
    if (depth > DEEPEST_YAML) return tooDeep(node.range?.[0] ?? 0);
    const before = written;
    if (node.anchor) anchors.set(node.anchor, node);
    written += isScalar(node) ? String(node.value).length + 1 : 1;
    for (const item of isCollection(node) ? node.items : []) {
      const refusal = walk(item, depth + 1);
      if (refusal) return refusal;
    }
    if (node.anchor) lengths.set(node, written - before);
    return undefined;
  };
  return walk(document.contents, 0) ?? targets;
}
