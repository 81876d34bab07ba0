import type { Plugin } from "../plugin.ts";

const TAG = String.raw`#\p{L}[\p{L}\d_/-]{0,80}`;
const ONLY_TAGS = new RegExp(`^(?:[Tt]ags::? *)?${TAG}(?:,? +${TAG}){0,50} *$`, "gmu");
const IN_A_SENTENCE = new RegExp(String.raw`(?<=^|(?<!\[\[[^\]\n]{0,200}|<[^>\n]{0,200}|\{:?) )${TAG}`, "gmu");

/** A line of `#tags` files a note and says nothing to its reader. In a sentence, a tag is one of the words. */
export const tags: Plugin = {
  rewrite({ source, flavour }) {
    // Outside a vault, `#Combat` alone is a heading that lacks its space.
    source.replace(ONLY_TAGS, ([line]) =>
      flavour.obsidian || !/^#\p{Lu}\p{L}* *$/u.test(line) ? "" : `# ${line.slice(1)}`,
    );
    source.replace(/^#{2,6}(?=\p{Lu})/gmu, ([marks]) => `${marks} `);
    if (flavour.obsidian)
      source.replace(IN_A_SENTENCE, ([tag]) => (/^#(?=.*\d)[\da-f]{3,8}$/i.test(tag) ? undefined : tag.slice(1)));
  },
};
