import type { Span } from "../code.ts";
import type { Plugin } from "../plugin.ts";
import type { SourceText } from "../source-text.ts";

const PAIRS: readonly [RegExp, RegExp][] = [
  // After a number or a `d`, as in `d%%`, the marks open nothing.
  [/(?<!\d|\bd)%%/g, /%%/g],
  [/\{%-? *comment *-?%\}/g, /\{%-? *endcomment *-?%\}/g],
  [/\{::comment\}/g, /\{:\/(?:comment)?\}/g],
  [/\{>>/g, /<<\}/g],
  // A style sheet is for the other program's page.
  [/<style\b[^<>]*>/gi, /<\/style *>/gi],
];

export function commentsIn(source: SourceText): Span[] {
  return PAIRS.flatMap(([opening, closing]) => source.between(opening, closing));
}

/** Takes out what its writer never meant to be seen: the comments of Obsidian, Liquid and kramdown, and style sheets. */
export const comments: Plugin = {
  rewrite({ source, report }) {
    // A link to a heading that is only a comment would otherwise lead to the whole note.
    source.replace(
      /(\[\[[^[\]#%\n]{0,200}# ?)%%([^[\]%\n]{1,200})%%(?= ?(?:\\?\||\]\]))/g,
      ([, link, name]) => `${link}${name}`,
    );
    for (const [opening, closing] of PAIRS) source.remove(source.between(opening, closing));
    for (const { index } of source.find(/^%%/gm)) {
      const message = "this comment is never closed, so what follows it is printed";
      report.warn("open-comment", source.placeAt(index), message, "End the comment with another %%.");
    }
    source.replace(/<%[_-]? *tp\.file\.title *[_-]?%>/g, () => "`=this.file.name`");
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
