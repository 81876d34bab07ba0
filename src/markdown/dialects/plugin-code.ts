import type { Code, Paragraph, RootContent } from "mdast";
import { isMap, isScalar, isSeq, parseDocument } from "yaml";
import { type Callout, placeOfNode } from "../nodes.ts";
import type { Plugin } from "../plugin.ts";
import { replaceNodes } from "../walk.ts";

const QUERIES = /^(?:dataview(?:js)?|query|tasks|base|leaflet|button|meta-bind[\w-]*|folder-overview)$/i;
const INLINE_QUERY = /^\$?= *(?:this\.|dv\.|\[\[|(?:date|link|choice|round|length|default)\()/;
const DICE = /^dice(?:-mod|\+|-)?: *(\S.*)$/;
const LONGEST_STATBLOCK = 20_000;

function wordsOf(value: unknown): string {
  if (isSeq(value)) return value.items.map(wordsOf).join(", ");
  if (isMap(value)) return value.items.map((item) => `${wordsOf(item.key)} ${wordsOf(item.value)}`).join(", ");
  return isScalar(value) ? String(value.value ?? "").replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, "$1") : "";
}

/** The YAML of the Fantasy Statblocks plugin. */
function statblockOf({ value, position }: Code): Callout | undefined {
  const { contents, errors } = parseDocument(value, { schema: "failsafe", uniqueKeys: false });
  if (errors.length > 0 || !isMap(contents)) return undefined;
  const entry = (label: string, words: string): Paragraph => ({
    type: "paragraph",
    position,
    children: [
      { type: "strong", children: [{ type: "text", value: label }] },
      { type: "text", value: ` ${words}` },
    ],
  });
  const children = contents.items.flatMap(({ key, value }): Paragraph[] => {
    const name = wordsOf(key);
    if (/^(?:name|layout|image|columns|dice|render|bestiary)$/.test(name)) return [];
    const label =
      name.length < 3 ? name.toUpperCase() : name.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
    const traits = isSeq(value) ? value.items.flatMap((item) => (isMap(item) ? [item] : [])) : [];
    if (
      !isSeq(value) ||
      !value.items.every((item) => isMap(item) && item.has("name") && item.has("desc") && item.items.length === 2)
    )
      return [entry(label, wordsOf(value))];
    return [
      entry(label, ""),
      ...traits.map((trait) => entry(`${wordsOf(trait.get("name", true))}.`, wordsOf(trait.get("desc", true)))),
    ];
  });
  return {
    type: "callout",
    kind: "statblock",
    title: wordsOf(contents.get("name", true)) || undefined,
    children,
    position,
  };
}

/** Code that Obsidian's plugins would run. Dice and stat blocks are printed as what they say; queries are never run. */
export const pluginCode: Plugin = {
  mend({ tree, file }, { source, report, field }) {
    if (!/`|~~~/.test(source.text)) return;
    const leaveOut = (node: RootContent): [] => {
      const message = "this query is for an Obsidian plugin and is not run, so it is left out";
      report.warn("not-run", placeOfNode(file, node), message, "To print its result, paste that into the note.");
      return [];
    };
    replaceNodes(tree, (node) => {
      if (node.type === "code") {
        const box = node.lang === "statblock" && node.value.length < LONGEST_STATBLOCK && statblockOf(node);
        return box ? [box] : QUERIES.test(node.lang ?? "") ? leaveOut(node) : undefined;
      }
      if (node.type !== "inlineCode") return undefined;
      const end = node.position?.end.offset ?? 0;
      const roll = DICE.exec(node.value)?.[1];
      const dice =
        roll &&
        (/\|text\(([^()]*)\)/.exec(roll)?.[1] ??
          roll.replace(/\[\[([^[\]#^|]*)[^[\]]{0,200}\]\](?:#?\^[\w-]+)?/g, "$1").split("|")[0]);
      const own = /^= *this\.([\w-]+)$/.exec(node.value)?.[1];
      const value = dice || (own && field(own));
      // The dice were a button, so no space was needed after them.
      const gap = dice && /^\p{L}{2}/u.test(file.text.slice(end, end + 2)) ? " " : "";
      if (value) return [{ type: "text", value: value + gap, position: node.position }];
      return INLINE_QUERY.test(node.value) ? leaveOut(node) : undefined;
    });
  },
};
