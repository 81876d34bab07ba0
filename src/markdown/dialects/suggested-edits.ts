import type { Plugin } from "../plugin.ts";

/** CriticMarkup's `{++added++}`, `{--removed--}` and `{~~old~>new~~}` are printed as if they were accepted. */
export const suggestedEdits: Plugin = {
  rewrite({ source }) {
    source.remove(source.between(/\{--(?![\w-]{1,40}:)/g, /--\}/g));
    const kept = [...source.between(/\{\+\+/g, /\+\+\}/g), ...source.between(/\{~~[^~]{0,1000}~>/g, /~~\}/g)];
    source.edit(
      kept
        .flatMap(({ start, end, inner }) => [
          { start, end: inner.start, text: "" },
          { start: inner.end, end, text: "" },
        ])
        .sort((a, b) => a.start - b.start),
    );
  },
};
