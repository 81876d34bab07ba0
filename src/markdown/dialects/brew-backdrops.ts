import type { Plugin } from "../plugin.ts";
import { isInside } from "../source-text.ts";
import { isOnCover } from "./brew-covers.ts";

const PICTURE = /<img\b[^<>]*>|!\[[^[\]\n]*\]\((?:[^()\n]|\([^()\n]{0,100}\)){1,2000}\)(?: ?\{[^{}\n]*\})?/gi;
const ON_THE_WEB = /(?:src ?= ?["']?|\]\( ?<?)(?:https?:|\/\/|\/assets\/)/i;
const PINNED = /position: ?"?absolute/;
const FRAME = /\{\{[^\s{}]{0,300}?(?:imageMask|watercolor|position: ?"?absolute)/g;
const HTML_FRAME = /<div\b[^<>]{0,300}?(?:imageMask|position: ?absolute)/g;

/** A picture from the web that is pinned to the page, masked or on a cover is a backdrop, and wants no placeholder. */
export const brewBackdrops: Plugin = {
  rewrite({ source, report, flavour }) {
    if (!flavour.brew) return;
    const frames = [source.between(FRAME, /\}\}/g), source.between(HTML_FRAME, /<\/div>/g)];
    const isFramed = (at: number): boolean => frames.some((spans) => isInside(spans, at));
    source.replace(PICTURE, ({ 0: picture, index }) => {
      if (!ON_THE_WEB.test(picture) || !(PINNED.test(picture) || isFramed(index) || isOnCover(source, index)))
        return undefined;
      // The logo goes with the rest of the page's furniture, and nobody misses it.
      if (!/\/assets\/naturalCritLogo/.test(picture))
        report.warn(
          "remote-image",
          source.placeAt(index),
          "this picture is on the web and decorates a page of another layout, so it is left out",
          "To print it, save it beside your text and give its name.",
        );
      return "";
    });
  },
};
