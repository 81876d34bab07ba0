/** A number with commas for its thousands, or items with no space between them. */
const GROUPED = /(?<![\p{L}\p{N}_.])[1-9]\d{0,2}(?:,\d{3})+(?![\p{L}\p{N}_])/gu;

export interface Doubt {
  readonly offset: number;
  readonly text: string;
  readonly message: string;
  readonly hint: string;
}

/**
 * Where commas part items, `1,500` may be one number or two. It is taken for two only when no comma has a space after
 * it, as in `clamp(x,1,100)`, and the second does not start with 0.
 */
export function doubtfulThousands(source: string): Doubt | undefined {
  const spaced = /,\s/.test(source) || !/[([]/.test(source);
  for (const { 0: text, index } of source.matchAll(GROUPED)) {
    if (!spaced && !text.includes(",0")) continue;
    return {
      offset: index,
      text,
      message: `"${text}" may be one number or several, since commas part the items here`,
      hint: `Write ${text.replaceAll(",", "")} for one number, or ${text.replaceAll(",", ", ")} for several.`,
    };
  }
  return undefined;
}
