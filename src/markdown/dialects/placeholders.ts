import type { Plugin } from "../plugin.ts";

/** A tag, or words in angle brackets. A link's address may be in them too. */
const TAG = /(?<!\\|\]\(|\]:\s{0,9})<(\/?)([a-z][a-z\d-]{0,30})(?=[\s/>'’])([^<>]{0,2000})>/gi;
/** Elements that are not words, and which people leave open. */
const NO_WORD =
  /^(?:[bh]r|wbr|img|li|d[dtl]|t[dhr]|t(?:head|body|foot)|col(?:group)?|div|[ou]l|h\d|pre|blockquote|html|gm)$/;
/** These are left open too, but then they touch the words that they style, or have a line to themselves. */
const STYLES = /^(?:[biups]|em|span|font|su[bp]|tt|strong|small|big|kbd)$/;
/** Elements that are meant as HTML where they start a line, though nothing closes them. */
const OPENS_BLOCK = /^(?:center|figure|details|section|article|aside|main|header|footer|nav|body|head|table)$/;
const BARE_ATTRIBUTES =
  /^(?:\s+(?:hidden|open|markdown|border|nowrap|compact|reversed|checked|disabled|controls))*\s*\/?$/i;

function hasWords(tag: RegExpExecArray | undefined): boolean {
  const rest = tag?.[3] ?? "";
  return !/=|data-|\/$/.test(rest) && !BARE_ATTRIBUTES.test(rest);
}

function isPlaceholder(tag: RegExpExecArray, name: string, text: string): boolean {
  if (hasWords(tag)) return name !== "gm";
  if (tag[3]?.trim() || NO_WORD.test(name)) return false;
  const end = tag.index + tag[0].length;
  if (STYLES.test(name)) return tag[2] !== "p" && /^(?: \S|[.,:;?!)])/.test(text.slice(end, end + 2));
  const startsLine = /(?:^|\n)[ \t>]*$|>\s*$/.test(text.slice(Math.max(0, tag.index - 40), tag.index));
  return !(OPENS_BLOCK.test(name) && startsLine && !/^(?: \p{Ll}|[.,:;])/u.test(text.slice(end, end + 2)));
}

/** `<time>` and `<table of your choice>` stand for something to fill in. They are HTML only if something closes them. */
export const placeholders: Plugin = {
  rewrite({ source }) {
    if (!source.text.includes("<")) return;
    const open = new Map<string, RegExpExecArray[]>();
    for (const tag of source.find(TAG)) {
      const name = (tag[2] ?? "").toLowerCase();
      const tags = open.get(name) ?? [];
      open.set(name, tags);
      // Words in brackets are taken to be closed only if no plainer tag is open.
      const plainest = tags.length > 1 && hasWords(tags.at(-1)) && !hasWords(tags.at(-2)) ? -2 : -1;
      if (tag[1]) tags.splice(plainest, 1);
      else tags.push(tag);
    }
    const starts = [...open].flatMap(([name, tags]) =>
      tags.filter((tag) => isPlaceholder(tag, name, source.text)).map(({ index }) => index),
    );
    source.edit(starts.sort((a, b) => a - b).map((start) => ({ start, end: start + 1, text: "&lt;" })));
  },
};
