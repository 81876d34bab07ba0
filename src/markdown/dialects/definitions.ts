import type { Paragraph } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import { type Line, linesOf, paragraphOf } from "../lines.ts";
import type { Plugin } from "../plugin.ts";
import { GM_CLOSE, GM_OPEN } from "../secrets/stretches.ts";
import { isGmLabel } from "../secrets/words.ts";
import { replaceNodes } from "../walk.ts";

const LONGEST_TERM = 80;

function inBold(term: Line): Line {
  const words = term.filter((node) => node.type !== "break" && (node.type !== "text" || node.value !== ""));
  return words.length === 0 || words.some(({ type }) => type === "strong")
    ? words
    : [{ type: "strong", children: words }];
}

/** `term :: meaning`, from Homebrewery and from Dataview's fields. */
function defined(line: Line, divider: RegExp): Line | undefined {
  const at = line.findIndex((node) => node.type === "text" && divider.test(node.value));
  const node = line[at];
  const found = node?.type === "text" ? divider.exec(node.value) : null;
  if (node?.type !== "text" || !found) return undefined;
  const term: Line = [...line.slice(0, at), { ...node, value: node.value.slice(0, found.index).trimEnd() }];
  if (textOf(term).length > LONGEST_TERM) return undefined;
  return [
    ...inBold(term),
    { ...node, value: ` ${node.value.slice(found.index + found[0].length)}` },
    ...line.slice(at + 1),
  ];
}

/** kramdown's and MkDocs's meaning, on a line that starts with a colon. */
function meaningIn([first, ...others]: Line = []): Line | undefined {
  return first?.type === "text" && /^:\s/.test(first.value)
    ? [{ ...first, value: first.value.slice(1).trimStart() }, ...others]
    : undefined;
}

function withDefinitions(paragraph: Paragraph, divider: RegExp): Paragraph {
  const typed = linesOf(paragraph);
  const lines: Line[] = [];
  typed.forEach((line, at) => {
    const entry = meaningIn(line) ?? (meaningIn(typed[at + 1]) ? inBold(line) : defined(line, divider));
    const before = lines.at(-1);
    if (entry && before && before.at(-1)?.type !== "break") before.push({ type: "break" });
    lines.push(entry ?? line);
  });
  return { ...paragraph, children: paragraphOf(lines).children };
}

/** A definition starts a line, with its term in bold. */
export const definitions: Plugin = {
  rewrite({ source, flavour }) {
    if (!flavour.obsidian) return;
    // In round brackets, Dataview shows only the value.
    source.replace(/\(([\p{L}\d _-]{1,40}):: ([^()\n]{1,200})\)/gu, ([, key = "", value]) =>
      isGmLabel(key) ? GM_OPEN + value + GM_CLOSE : value,
    );
    source.replace(/\[([\p{L}\d _-]{1,40}):: ([^[\]\n]{1,200})\](?!\()/gu, ([, key = "", value]) =>
      isGmLabel(key) ? GM_OPEN + value + GM_CLOSE : `${key}: ${value}`,
    );
  },
  mend({ tree }, { source, flavour }) {
    if (!/::|^[ \t>]{0,20}:\s/m.test(source.text)) return;
    const divider = flavour.curly ? /::\s*/ : /(?<!:)::(?:\s+|$)/;
    replaceNodes(tree, (node) =>
      node.type === "paragraph" && node.children.some((child) => child.type === "text" && /::|^:\s/m.test(child.value))
        ? [withDefinitions(node, divider)]
        : undefined,
    );
  },
};
