/** A place where a piece may end. */
export interface Cut {
  readonly at: number;
  /** A line that starts as the text after the cut does. It is parsed after the piece, to show that nothing runs on. */
  readonly probe: string;
}

/** A heading, an item of an outermost list, or a line below a blank one. None is indented. */
const START =
  /^(?:(#{1,6}[ \t])|((?:[-+*]|\d{1,9}[.)]) )(?![ \t]*(?:[-*][ \t]*)*$)|(?<=\n[ \t]{0,40}\n)(?![-+*\d])\S)/gm;
const BLOCKS_IN_A_PIECE = 24;

/**
 * remark's time grows with the square of a text's lists and quotations, so a text is cut at each heading, and now and
 * then between them. Blocks are counted, and not letters, so that changing a word moves no cut.
 */
export function cutsIn(text: string): Cut[] {
  const cuts: Cut[] = [];
  let blocks = 0;
  for (const { 1: heading, 2: marker, index: at } of text.matchAll(START)) {
    if (at === 0 || (!heading && ++blocks < BLOCKS_IN_A_PIECE)) continue;
    cuts.push({ at, probe: `${marker ?? "# "}x` });
    blocks = 0;
  }
  return [...cuts, { at: text.length, probe: "" }];
}
