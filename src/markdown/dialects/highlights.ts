import type { Plugin } from "../plugin.ts";

/** `==marked text==`. With spaces inside the marks, or letters outside them, they are sums. */
const HIGHLIGHT = /(?<![\p{L}\d=\\/])\{?==(?![\s=])((?:[^=\n]|=(?!=)|\n(?!\n)){1,1000}?)(?<!\s)==\}?(?![\d=])/gu;

export const highlights: Plugin = {
  rewrite({ source }) {
    if (!source.text.includes("==")) return;
    source.edit(
      source.find(HIGHLIGHT).flatMap(({ 0: typed, 1: words = "", index: start }) => {
        const from = start + typed.indexOf("==") + 2;
        if (source.isCode(from + words.length)) return [];
        return [
          { start, end: from, text: "<mark>" },
          { start: from + words.length, end: start + typed.length, text: "</mark>" },
        ];
      }),
    );
  },
};
