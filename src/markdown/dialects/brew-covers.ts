import type { CoverMark } from "../nodes.ts";
import type { Plugin } from "../plugin.ts";
import type { SourceText } from "../source-text.ts";
import { blocksByPage, pageAt, pageCount } from "./brew-pages.ts";

const COVER =
  /(?:\{\{|class ?= ?["'])(?:[\w-]{1,40}[, ]){0,5}(?:(front|inside|part|back)Cover\b|(back-)?cover-(?:header|image|text))/g;
const BANNER = /^[ \t]{0,8}(?:\{\{banner\b|<div class ?= ?["']cover-splotch).*/gm;
const BINDER_TITLE =
  /^[ \t]{0,8}<div class ?= ?["'](?:back-)?cover-header["'][^<>]{0,200}>((?:[^<>]|<br ?\/?>){1,200})<\/div>/gm;
/** The older renderer has no mark for a cover. Its title is pushed down the first page. */
const LEGACY_TITLE = /^\s{0,200}<div style ?= ?["']margin-top: ?\d{3}px;?["']> ?<\/div>\s{1,20}# /g;

interface Covers {
  readonly kinds: Map<number, CoverMark["kind"]>;
  /** The line of each page's banner. */
  readonly banners: Map<number, number>;
}

const found = new WeakMap<SourceText, Covers>();

export function isOnCover(source: SourceText, offset: number): boolean {
  return found.get(source)?.kinds.has(pageAt(source, offset)) ?? false;
}

/** Finds the pages of a brew that are covers, and keeps the words on them that would pass for a running foot. */
export const brewCovers: Plugin = {
  rewrite({ source, flavour }) {
    if (!flavour.brew) return;
    const covers: Covers = { kinds: new Map(), banners: new Map() };
    if (pageCount(source) > 1 && source.find(LEGACY_TITLE).length > 0) covers.kinds.set(1, "front");
    for (const { 1: kind, 2: isBack, index } of source.find(COVER))
      covers.kinds.set(pageAt(source, index), (kind ?? (isBack ? "back" : "front")) as CoverMark["kind"]);
    if (covers.kinds.size === 0) return;
    found.set(source, covers);
    source.replace(BINDER_TITLE, ([, words = ""]) => `\n# ${words.replace(/(?:<br ?\/?>|\s)+/g, " ").trim()}\n`);
    source.replace(/\{\{footnote\b/g, ({ index }) =>
      // On a part's page it is a running foot, as on any other.
      /front|inside|back/.test(covers.kinds.get(pageAt(source, index)) ?? "") ? "\n{{blurb" : undefined,
    );
    source.replace(BANNER, ({ 0: line, index }) => {
      if (!isOnCover(source, index)) return undefined;
      covers.banners.set(pageAt(source, index), source.placeAt(index).line);
      return `\n${line.trim()}\n`;
    });
  },
};

/** Marks the blocks of those pages, for the booklet to put on covers of its own. */
export const coverNodes: Plugin = {
  mend({ tree }, { source }) {
    const covers = found.get(source);
    if (!covers) return;
    for (const [page, blocks] of blocksByPage(source, tree.children)) {
      const [kind, line = Number.NaN] = [covers.kinds.get(page), covers.banners.get(page)];
      if (!kind) continue;
      const banner = blocks.find(({ position }) => [line, line + 1].includes(position?.start.line ?? 0));
      for (const block of blocks) block.data = { ...block.data, cover: { kind, page, isBanner: block === banner } };
    }
  },
};
