import type { Plugin } from "../plugin.ts";

const CAPITALS = /(?<=^|\n\n) {0,40}((?:\d{1,3}[.)] )?\p{Lu}{2}[\p{Lu}\d '’&,:-]{2,60})(?=\n(?![-=]{3}))/gu;

/** Text that was never Markdown: a line in capitals is a heading, `•` is a bullet, and an indent is not code. */
export const plainText: Plugin = {
  rewrite({ source, flavour }) {
    if (!flavour.plainText) return;
    // Lines with columns of spaces in them stay as code, which keeps them lined up.
    const indents = [...source.text.matchAll(/^[ \t]{1,40}(?=[^\s*+•\d-])(?!.*\S(?: {3}|\t))/gm)];
    source.edit(indents.map(({ 0: indent, index: start }) => ({ start, end: start + indent.length, text: "" })));
    source.replace(/^( {0,12})[•◦▪·][ \t]*/gm, ([, indent]) => `${indent}- `);
    source.replace(CAPITALS, ([line, title = ""]) =>
      /\p{Lu}{4}/u.test(line) && !/\d.*\d.*\d|: *\S*\d/.test(line) ? `# ${title.replace(/:$/, "")}` : undefined,
    );
  },
};
