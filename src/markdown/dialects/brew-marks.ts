import type { Plugin, Reading } from "../plugin.ts";
import { PAGE_BREAK } from "./wrappers.ts";

const BREAK = /^([ \t>]{0,20})(?:\\(?:new|clear)?(page|column)(?:break)?(?:num)?(?: *\{[^{}\n]*\})?|@={5,})[ \t]*$/gim;

/** `[name]: value` defines a variable, `$[name]: value` prints it as well, and `$[name]` calls it. */
function fillVariables({ source, report }: Reading): void {
  if (!source.text.includes("$[")) return;
  const called = new Set(source.find(/\$\[([^[\]\n]{1,80})\]/g).map(([, name]) => name));
  const values = new Map<string, string>();
  source.replace(/^(\$?)\[([^[\]\n]{1,80})\]: *(.{1,500})$/gm, ([, prints, name = "", value = ""]) => {
    if (!called.has(name)) return undefined;
    values.set(name, value);
    return prints ? value : "";
  });
  source.replace(/\$\[([^[\]\n]{1,80})\](?:\(([^()\n]{0,500})\))?/g, ({ 1: name = "", 2: given, index }) => {
    if (given !== undefined) values.set(name, given);
    if (name === "HB_pageNumber") return "";
    if (!values.has(name))
      report.warn(
        "not-run",
        source.placeAt(index),
        "this variable has no plain value, so its name is printed",
        "Type the value.",
      );
    return values.get(name) ?? name;
  });
}

/** A picture from the web that is pinned to a spot on the page is a backdrop, and no placeholder is wanted for it. */
function dropBackdrops({ source, report }: Reading): void {
  source.replace(/<img\b[^<>]*>|!\[[^[\]\n]*\]\([^()\s]*\) ?\{[^{}\n]*\}/gi, ({ 0: picture, index }) => {
    if (!/position: ?absolute/.test(picture) || !/(?:src ?= ?["']?|\]\()(?:https?:|\/assets\/)/.test(picture))
      return undefined;
    const message = "this picture is on the web and decorates a page of another layout, so it is left out";
    report.warn(
      "remote-image",
      source.placeAt(index),
      message,
      "To print it, save it beside your text and give its name.",
    );
    return "";
  });
}

/** The small marks of Homebrewery and GM Binder. Breaks and spacers go, since the text is flowed afresh. */
export const brewMarks: Plugin = {
  rewrite(reading) {
    const { source, flavour } = reading;
    source.replace(BREAK, ([, lead = "", unit]) => (unit?.toLowerCase() === "column" ? lead : lead + PAGE_BREAK));
    source.replace(/^([ \t>]{0,20}):{1,2}[ \t]*$/gm, ([, lead]) => lead);
    if (!flavour.brew) return;
    dropBackdrops(reading);
    source.replace(/(?<=\n\n)={6,} *$/gm, () => PAGE_BREAK);
    source.replace(/^([ \t>]{0,20}):+[ \t]*$/gm, ([, lead]) => lead);
    // Their older parser asks for no space after a heading's marks.
    source.replace(/^([ >]{0,6}#{1,6})(?=[\p{L}*])/gmu, ([marks]) => `${marks} `);
    if (!flavour.curly) return;
    fillVariables(reading);
    source.replace(/^(?::-:|:-|-:) (?![ :|-]*$)|(?<!\w):(?:df|ei|gi|fa[srb]?)_\w{1,60}:/gm, () => "");
    source.replace(/:>+/g, () => " ");
    source.replace(/\^\^([^\s^|][^^|\n]{0,60})\^\^|(?<!\[)\^([^\s^|][^^|\n]{0,60})(?<! )\^/g, ([, low, high]) =>
      low ? `<sub>${low}</sub>` : `<sup>${high}</sup>`,
    );
  },
};
