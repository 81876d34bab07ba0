import type { RootContent } from "mdast";
import { placeOfNode } from "../nodes.ts";
import type { Plugin, Reading } from "../plugin.ts";
import { mentionsGm } from "../secrets/words.ts";
import { replaceNodes } from "../walk.ts";
import { withoutLinks } from "./statblock-fields.ts";

const QUERIES = /^(?:dataview(?:js)?|query|tasks|base|leaflet|button|meta-bind[\w-]*|folder-overview)$/i;
const INLINE_QUERY = /^\$?= *(?:this[.[]|dv\.|\[\[|(?:date|link|choice|round|length|default)\()/;
const DICE = /^dice(?:-mod|\+|-)?: *(\S.*)$/;
const OWN_VALUE = /^(?:= *this|\$= *dv\.current\(\))((?:\.[\p{L}\d_-]+|\["[^"]+"\]){1,3}) *$/u;
const INLINE_FIELD =
  /(?:^|[[(])[*_]{0,2}([\p{L}][\p{L}\d _-]{0,40})[*_]{0,2}:: *((?:\[\[[^[\]\n]{1,200}\]\]|[^\])\n]){1,500})/gmu;

/** Dataview knows a key in any case, and with hyphens for its spaces. */
const keyOf = (name: string): string => name.trim().toLowerCase().replaceAll(" ", "-");

/** The `key:: value` fields in a note's text. One that may be in the GM's text must not be repeated outside it. */
function inlineFieldsOf({ source }: Reading): Map<string, string> {
  const found = source.text.includes("::") && !mentionsGm(source.text) ? source.find(INLINE_FIELD) : [];
  return new Map(found.map(([, key = "", value = ""]) => [keyOf(key), value.trim()]));
}

/** What `this.file.name` or `this.level` stands for. */
function ownValue(path: string, { source, field }: Reading, inline: ReadonlyMap<string, string>): string | undefined {
  const key = path.replace(/\["([^"]+)"\]/g, ".$1").slice(1);
  if (/^file\.(?:name|link)$/.test(key)) return source.file.path.replace(/^.*[\\/]|\.\w+$/g, "").normalize();
  const name = key.replace(/^file\.(?:frontmatter\.|(?=(?:aliases|tags)$))/, "");
  const value = field(name) || field(name.replaceAll("-", " ")) || inline.get(keyOf(name));
  return value && withoutLinks(value);
}

/** Code that Obsidian's plugins would run. Dice and a note's own values are printed; queries are never run. */
export const pluginCode: Plugin = {
  mend({ tree, file }, reading) {
    const { source, report } = reading;
    let inline: Map<string, string> | undefined;
    if (!/`|~~~/.test(source.text)) return;
    const leaveOut = (node: RootContent): [] => {
      const message = "this query is for an Obsidian plugin and is not run, so it is left out";
      report.warn("not-run", placeOfNode(file, node), message, "To print its result, paste that into the note.");
      return [];
    };
    replaceNodes(tree, (node) => {
      if (node.type === "code") return QUERIES.test(node.lang ?? "") ? leaveOut(node) : undefined;
      if (node.type !== "inlineCode") return undefined;
      const end = node.position?.end.offset ?? 0;
      const roll = DICE.exec(node.value)?.[1];
      const dice =
        roll &&
        (/\|text\(([^()]*)\)/.exec(roll)?.[1] ??
          roll.replace(/\[\[([^[\]#^|]*)[^[\]]{0,200}\]\](?:#?\^[\w-]+)?/g, "$1").split("|")[0]);
      const own = OWN_VALUE.exec(node.value)?.[1];
      if (own) inline ??= inlineFieldsOf(reading);
      const value = dice || (own && inline && ownValue(own, reading, inline));
      // The dice were a button, so no space was needed after them.
      const gap = dice && /^\p{L}{2}/u.test(file.text.slice(end, end + 2)) ? " " : "";
      if (value) return [{ type: "text", value: value + gap, position: node.position }];
      return INLINE_QUERY.test(node.value) ? leaveOut(node) : undefined;
    });
  },
};
