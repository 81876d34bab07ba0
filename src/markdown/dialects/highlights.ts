import type { Plugin } from "../plugin.ts";

/** `==marked text==`. With spaces inside the marks, or letters outside them, they are sums. */
const HIGHLIGHT = /(?<![\p{L}\d=\\/])\{?==(?![\s=])((?:[^=\n]|=(?!=)|\n(?!\n)){1,1000}?)(?<!\s)==\}?(?![\d=])/gu;

export const highlights: Plugin = {
  rewrite({ draft }) {
    if (!draft.text.includes("==")) return;
    draft.edit(
      draft.find(HIGHLIGHT).flatMap(({ 0: typed, 1: words = "", index: start }) => {
        const from = start + typed.indexOf("==") + 2;
        if (draft.isCode(from + words.length)) return [];
        return [
          { start, end: from, text: "<mark>" },
          { start: from + words.length, end: start + typed.length, text: "</mark>" },
        ];
      }),
    );
  },
};
