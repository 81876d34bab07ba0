import { decoded } from "../addresses.ts";
import type { Plugin } from "../plugin.ts";

const DATA = /^(?:%%\s{0,9})?(?:#\s{1,9})?#{1,2} (?:Excalidraw Data|Text Elements|Drawing(?=\s{1,9}```))[ \t]*$/m;
const BANNER = /^==.{0,200}(?:excalidraw|drawing).*$/gim;

/** Of an Excalidraw drawing's file, only the notes that its writer typed above the drawing are text. */
export const drawings: Plugin = {
  rewrite({ source, field }) {
    source.replace(/!\[([^[\]\n]{0,200})\]\(<?([^()<>:\n]{1,300}\.(?:excalidraw(?:\.md)?|canvas))>?\)/gi, (found) => {
      const [, label, path = ""] = found;
      return `![[${decoded(path)}${label ? `|${label}` : ""}]]`;
    });
    if (!field("excalidraw-plugin") && !/\.excalidraw\.md$/i.test(source.file.path)) return;
    const start = source.text.search(DATA);
    if (start >= 0) source.edit([{ start, end: source.text.length, text: "" }]);
    source.replace(BANNER, () => "");
  },
};
