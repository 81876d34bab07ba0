import type { Plugin } from "../plugin.ts";

const PAIRS: readonly [RegExp, RegExp][] = [
  // After a number or a `d`, as in `d%%`, the marks open nothing.
  [/(?<!\d|\bd)%%/g, /%%/g],
  [/\{%-? *comment *-?%\}/g, /\{%-? *endcomment *-?%\}/g],
  [/\{::comment\}/g, /\{:\/(?:comment)?\}/g],
  [/\{>>/g, /<<\}/g],
  // A style sheet is for the other program's page.
  [/<style\b[^<>]*>/gi, /<\/style *>/gi],
];

/** Takes out what its writer never meant to be seen: the comments of Obsidian, Liquid and kramdown, and style sheets. */
export const comments: Plugin = {
  rewrite({ source, report }) {
    for (const [opening, closing] of PAIRS) source.remove(source.between(opening, closing));
    for (const { index } of source.find(/^%%/gm)) {
      const message = "this comment is never closed, so what follows it is printed";
      report.warn("open-comment", source.placeAt(index), message, "End the comment with another %%.");
    }
    const templates = source.between(/<%[*_+-]?\s/g, /%>/g);
    for (const { start } of templates)
      report.warn(
        "not-run",
        source.placeAt(start),
        "this template command is not run, so it is left out",
        "Type its result instead.",
      );
    source.remove(templates);
  },
};
