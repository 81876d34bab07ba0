import type { Plugin } from "../plugin.ts";
import { MATHS } from "./latex-syntax.ts";

/** Mathematics, addresses, tags and footnotes' labels, in which the marks mean something else. */
const PASSED_OVER = String.raw`${MATHS.source}|:\/\/\S{1,500}|\]\([^()\n]{0,500}\)|<[a-z][^<>\n]{0,500}>|\[\^[^\]\s]{1,100}\]|\[\[[^\]\n]{1,300}\]\]`;
const SMALL = String.raw`(?:[\p{L}\d+−.,/()*-]|\\ ){0,30}[\p{L}\d+−)*]`;
const MARK = new RegExp(
  [
    PASSED_OVER,
    String.raw`(?<ending>(?<![:\\])\\\\(?:\[-?[\d.]{1,6} ?[a-z]{2}\]|(?=\s|$)) ?)`,
    String.raw`(?<space>\\[,;]|\\ (?=\S)(?<=\S\\ ))|\\.`,
    String.raw`(?<=[^\s~])~(?<low>${SMALL})~(?!~)`,
    String.raw`\^(?<high>${SMALL}|-)\^`,
    String.raw`(?<tie>(?<=\p{L}\.?)~(?=\d)|(?<=\d)~(?=\p{L}))`,
  ].join("|"),
  "gu",
);

/** Pandoc's `H~2~O` and `3^rd^`, and LaTeX's spaces and ends of lines. */
export const pandocMarks: Plugin = {
  rewrite({ source, flavour }) {
    if (!flavour.pandoc) return;
    source.replace(MARK, ({ groups: { ending, space, tie, low, high } = {} }) => {
      if (ending) return "<br>";
      if (space || tie) return "\u00a0";
      return (low ? `<sub>${low}</sub>` : high && `<sup>${high}</sup>`)?.replaceAll("\\ ", "\u00a0");
    });
  },
};
