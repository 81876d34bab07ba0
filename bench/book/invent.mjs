// Makes up a book of rules, the same at every run, as plain data that markdown.mjs and typst.mjs write out.

import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

const list = (text) => text.trim().split(/,\s*/);
const WHO = list(`a character, the defender, each hireling, an unarmoured traveller, the referee, a wounded companion,
  any spellcaster, the rearguard, a mounted warrior, the quartermaster, an apprentice, every surviving creature`);
const DOES = list(`recovers, forfeits, may exchange, must surrender, immediately doubles, temporarily ignores, records,
  can purchase, rerolls, carefully conceals, shares, spends`);
const WHAT = list(`one point of endurance, the initiative, a measure of provisions, half of the treasure,
  any remaining movement, the benefit of cover, a prepared incantation, the lowest of the dice, a day of experience,
  the protection of a shield, whatever reputation remains, an additional attack`);
const WHEN = list(`before the next encounter begins, while travelling through wilderness, unless the enemy is surprised,
  after a successful saving throw, whenever morale is tested, until the following sunrise, at the cost of 2d6 silver,
  if the total exceeds 12, during a prolonged negotiation, in complete darkness, once in each expedition`);
const QUALITIES = list(`Desperate, Silent, Heavy, Northern, Borrowed, Sudden, Sacred, Hidden, Broken, Wandering, Bitter,
  Ancient, Lesser, Greater, Flooded, Frozen, Rival, Hasty, Patient, Crooked, Distant, Hollow, Noble, Stolen`);
const TOPICS = list(`Pursuit, Bargains, Sieges, Rations, Wounds, Omens, Lanterns, Mounts, Oaths, Relics, Tolls, Storms,
  Duels, Poisons, Ferries, Rumours, Shrines, Traps, Wages, Maps, Locks, Curses, Camps, Banners`);
const COLUMNS = list("Cost, Weight, Range, Morale, Speed, Save, Days, Bonus, Damage, Upkeep");

/** Chapters of sections. A block is a `paragraph`, `heading`, `list`, `box` or `table`; text is a list of runs. */
export function makeBook(chapterCount, [fewestSections, mostSections]) {
  const random = xoroshiro128plus(20_240);
  const between = (least, most) => uniformInt(random, least, most);
  const pick = (items) => items[between(0, items.length - 1)];
  const several = (least, most, make) => Array.from({ length: between(least, most) }, (_, at) => make(at));
  const capital = (text) => text[0].toUpperCase() + text.slice(1);
  const sentence = () => `${capital(pick(WHO))} ${pick(DOES)} ${pick(WHAT)} ${pick(WHEN)}.`;
  const sentences = (least, most) => several(least, most, sentence).join(" ");

  const taken = new Map();
  function title() {
    const words = `${pick(QUALITIES)} ${pick(TOPICS)}`;
    taken.set(words, (taken.get(words) ?? 0) + 1);
    return taken.get(words) > 1 ? `${words} ${taken.get(words)}` : words;
  }
  const chapters = Array.from({ length: chapterCount }, () => ({
    title: title(),
    sections: several(fewestSections, mostSections, () => ({ title: title() })),
  }));

  function paragraph() {
    const runs = [{ text: sentences(2, 5) }];
    if (between(1, 4) === 1) runs.push({ text: " This is " }, { bold: pick(TOPICS).toLowerCase() }, { text: "." });
    if (between(1, 8) === 1) {
      const chapter = between(0, chapterCount - 1);
      runs.push({ text: " See " }, { link: pick(chapters[chapter].sections).title, chapter }, { text: "." });
    }
    return { kind: "paragraph", runs };
  }

  function diceTable() {
    const sides = pick([6, 8, 10, 12]);
    const rows = several(sides, sides, (at) => [`${at + 1}`, `${capital(pick(WHO))} ${pick(DOES)} ${pick(WHAT)}.`]);
    return { kind: "table", caption: title(), head: [`d${sides}`, "Result"], rows };
  }

  function figuresTable(least, most) {
    const head = ["Kind", ...COLUMNS.slice(0, between(least, most))];
    const rows = several(5, 16, () => [pick(QUALITIES), ...head.slice(1).map(() => `${between(1, 120)}`)]);
    return { kind: "table", caption: title(), head, rows };
  }

  // One table in eight is wide, so that some have to be tightened.
  const table = () =>
    between(1, 2) === 1 ? diceTable() : between(1, 4) === 1 ? figuresTable(9, 10) : figuresTable(3, 6);
  const extra = () =>
    pick([
      () => [{ kind: "list", items: several(3, 5, sentence) }],
      () => [{ kind: "box", title: title(), text: sentences(2, 4) }],
      () => [{ kind: "heading", title: title() }, paragraph()],
    ])();

  for (const section of chapters.flatMap(({ sections }) => sections))
    section.blocks = [...several(1, 3, paragraph), table(), paragraph(), ...extra(), ...several(1, 2, paragraph)];
  return chapters;
}
