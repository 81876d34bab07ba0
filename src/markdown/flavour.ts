import type { Setting } from "./setting.ts";
import type { SourceText } from "./source-text.ts";

/** Signs of the program that a file was written for. Marks that plain Markdown might mean otherwise wait on these. */
export interface Flavour {
  /** Homebrewery of any age, or GM Binder. */
  readonly brew: boolean;
  /** Homebrewery v3. */
  readonly curly: boolean;
  readonly obsidian: boolean;
  /** Pandoc or Quarto, with or without LaTeX. */
  readonly pandoc: boolean;
  /** A `.txt` file with no headings or other sign of Markdown. */
  readonly plainText: boolean;
}

const CURLY =
  /^[ \t]{0,8}\{\{[a-z#][\w#-]*(?:[,:][^{}\n]{0,300})?[ \t]*\n(?!\s{0,20}[|%])|\{\{(?:pageNumber|footnote|note|wide|descriptive|monster|artist|[gd]m|secret|watercolor\d*)[ ,][^|]|\{\{(?:front|inside|part|back)Cover\}\}|\{\{(?:color|width|(?:font|text|margin|padding|background)[a-z-]{0,20}):[\w#"]/gim;
const BREW =
  /^[ \t]{0,8}\\(?:page|column|pagebreaknum|pagenum)\b|class=["'][\w ]{0,40}\b(?:classTable|descriptive|pageNumber|spellList)\b|\.phb\b[^\n{]{0,40}\{/gim;
/** GM Binder shares these with LaTeX, so they count only beside another of its habits. */
const SHARED_BREAK = /^[ \t]{0,8}\\(?:page|column)break\b/gim;
const BINDER_HABIT =
  /^\\columnbreak\b|^_{3,} *\n>|^#{2,6}[a-z]|position: ?absolute|gmbinder\.com|class=["'](?:wide|footnote|(?:back-)?cover-\w+)\b/gim;
const METADATA = /^(?:```metadata|---)[ \t]*\n(.*?)\n(?:```|---)/s;
const OBSIDIAN = /\[\[[^[\]\n]{1,200}\]\](?!\()|%%|^(?:aliases|cssclass(?:es)?):|^\^[\w-]+ *$/gm;
const PANDOC =
  /(?<!\\)\\(?:(?:begin|text[a-z]{2,11}|href|includegraphics|emph|label|index|(?:page|auto|c)?ref|footnote|[vh]space|(?:sub)*section|chapter|lettrine|usepackage)\*?[{[]|(?:newpage|clearpage|tableofcontents|noindent|ldots)\b)|^(?:header-includes|documentclass|classoption|geometry|mainfont|papersize|bibliography):|^:{3,} *\{|\]\{\.[a-z]|\{(?:#(?:sec|tbl|fig)[:-]|-\}|\.unnumbered)|(?<!\w)@(?:sec|tbl|fig):\w|^\(@[\w-]{0,40}\) |^\+:?={3}/gm;

function rendererOf({ text }: SourceText): string | undefined {
  return /^renderer: *["']?(v3|legacy)\b/im.exec(METADATA.exec(text)?.[1] ?? "")?.[1]?.toLowerCase();
}

export function flavourOf(source: SourceText, { vaultLines }: Setting): Flavour {
  const has = (pattern: RegExp): boolean => source.find(pattern).length > 0;
  const renderer = rendererOf(source);
  const curly = renderer ? renderer === "v3" : has(CURLY);
  const isText = /\.txt$/i.test(source.file.path);
  const isBinder = has(SHARED_BREAK) && (isText || has(BINDER_HABIT)) && !source.text.includes("\\begin{");
  const brew = curly || renderer !== undefined || source.text.startsWith("```metadata") || isBinder || has(BREW);
  const plainText = !brew && isText && !/^(?:#{1,6} |```)/m.test(source.text);
  const pandoc = !brew && (/^% \p{Lu}/u.test(source.text) || source.text.includes("{=latex}") || has(PANDOC));
  return { brew, curly, pandoc, obsidian: !brew && (vaultLines !== undefined || has(OBSIDIAN)), plainText };
}
