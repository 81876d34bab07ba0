import type { Setting } from "./setting.ts";
import type { SourceText } from "./source-text.ts";

/** Signs of the program that a file was written for. Marks that plain Markdown might mean otherwise wait on these. */
export interface Flavour {
  /** Homebrewery of any age, or GM Binder. */
  readonly brew: boolean;
  /** Homebrewery v3. */
  readonly curly: boolean;
  readonly obsidian: boolean;
  /** A `.txt` file with no headings or other sign of Markdown. */
  readonly plainText: boolean;
}

const CURLY =
  /^[ \t]{0,8}\{\{[a-z#][\w#-]*(?:[,:][^{}\n]{0,300})?[ \t]*\n(?!\s{0,20}[|%])|\{\{(?:pageNumber|footnote|note|wide|descriptive|monster|artist|[gd]m|secret|watercolor\d*)[ ,][^|]|\{\{(?:color|width|(?:font|text|margin|padding|background)[a-z-]{0,20}):[\w#"]|^renderer: V3/gim;
const BREW =
  /^[ \t]{0,8}\\(?:page|column)(?:break)?(?:num)?\b|class=["'][\w ]{0,40}\b(?:classTable|descriptive|pageNumber|spellList)\b|^renderer: legacy|\.phb\b[^\n{]{0,40}\{/gim;
const OBSIDIAN = /\[\[[^[\]\n]{1,200}\]\](?!\()|%%|^(?:aliases|cssclass(?:es)?):|^\^[\w-]+ *$/gm;

export function flavourOf(source: SourceText, { vaultLines }: Setting): Flavour {
  const curly = source.find(CURLY).length > 0;
  const brew = curly || source.text.startsWith("```metadata") || source.find(BREW).length > 0;
  const plainText = !brew && /\.txt$/i.test(source.file.path) && !/^(?:#{1,6} |```)/m.test(source.text);
  return { brew, curly, obsidian: !brew && (vaultLines !== undefined || source.find(OBSIDIAN).length > 0), plainText };
}
