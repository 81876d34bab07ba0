// An edit can move every page after it, so the reader's place is kept by the words in view and not by a page number.

const MARKS = 8;
const MARK_LENGTH = 50;
/** Pages searched on each side. */
const REACH = 40;

/** A page's letters alone, which a change of line breaks leaves the same, and how far down each run of them is. */
async function lettersOf(leaf) {
  let letters = "";
  const runs = [];
  for (const { str, transform } of (await leaf.text()).items) {
    const own = str.replace(/\P{L}/gu, "");
    if (own) runs.push({ from: letters.length, down: leaf.size.convertToViewportPoint(transform[4], transform[5])[1] });
    letters += own;
  }
  return { letters, runs };
}

/** Passages from all through what the window shows of a page, in reading order. */
async function marksOf(pile, { at, down }) {
  const { letters, runs } = await lettersOf(pile.leaves[at]);
  const bottom = down + pile.element.clientHeight / pile.scale;
  const seen = runs.filter((run) => run.down > down && run.down < bottom);
  return seen
    .map((run) => ({ words: letters.slice(run.from, run.from + MARK_LENGTH), below: run.down - down }))
    .filter(({ words }) => words.length === MARK_LENGTH && letters.indexOf(words) === letters.lastIndexOf(words))
    .filter((_, index, all) => index % Math.ceil(all.length / MARKS) === 0);
}

/** Where `fresh` shows what `old` shows now. If those words have gone, it is the same page. */
export async function samePlace(old, fresh) {
  const { place } = old;
  if (old.element.scrollTop === 0) return { at: 0 };
  const marks = await marksOf(old, place);
  const distance = (at) => Math.abs(at - place.at);
  const pages = [...fresh.leaves.keys()]
    .filter((at) => distance(at) <= REACH)
    .sort((a, b) => distance(a) - distance(b));
  let best = { place, count: 0 };
  for (const at of pages) {
    if (best.count >= marks.length / 2) break;
    const { letters, runs } = await lettersOf(fresh.leaves[at]);
    const found = marks.filter(({ words }) => letters.includes(words));
    if (found.length <= best.count) continue;
    const from = letters.indexOf(found[0].words);
    const run = runs.findLast((each) => each.from <= from);
    best = { place: { at, down: run.down - found[0].below }, count: found.length };
  }
  return best.place;
}
