import fc from "fast-check";
import { expect, test } from "vitest";
import { Report } from "../../../../src/diagnostics/report.ts";
import { fillSheets } from "../../../../src/documents/sheet/form/fill.ts";
import type { SheetKit } from "../../../../src/documents/sheet/form/kit.ts";
import { readSheets } from "../../../../src/documents/sheet/form/read.ts";
import { characterOn } from "../../../../src/documents/sheet/form/saved-character.ts";
import { changesSinceSaved } from "../../../../src/engine/analysis/changes.ts";
import type { Character } from "../../../../src/engine/character/character.ts";
import { characterFromJson } from "../../../../src/engine/character/from-json.ts";
import { characterJson, jsonText } from "../../../../src/engine/character/json.ts";
import type { SavedCharacter } from "../../../../src/engine/character/saved.ts";
import { makeCharacter } from "../../../../src/engine/creation/index.ts";
import { readCharacterJson } from "../../../../src/rule-files/character-json.ts";
import { folderOf } from "../../../support/campaign.ts";
import { runs } from "../../../support/sample.ts";
import { kitOf } from "./support.ts";

const FULL = `---
game: classic-bx
inputs:
  honour: { default: 1 }
  hide: { default: 0 }
  oath: { type: text, optional: yes }
  rested: { default: yes }
  luck: { default: 2 }
define:
  renown: honour * 2 + level
  favour: { formula: level - 1, format: signed }
  titles: '["Free", text("Rank ", level)]'
  unboxed: level * 3
options:
  class:
    Warden: { like: dwarf, add: { hide: 3, features: [Tracks] } }
  weapon:
    Marsh blade: { like: sword, add: { attack_bonus: 1 } }
sheet:
  add: [renown, favour, { titles: { lines: 3 } }, { scars: { ticks: 2 } }, { pet: { kind: text } }, { pet_hp: { formula: 2 * level } }]
---
`;
/** It lacks most of those names, has another default for one, and swaps an input with a result. */
const SPARE = `---
game: classic-bx
inputs: { hide: { default: 1 }, favour: { default: 0 } }
define: { luck: level + 5 }
sheet: { add: [luck] }
---
`;

const TYPED = {
  honour: ["0", "1", "7"],
  hide: ["0", "3"],
  luck: ["2", "9"],
  oath: ["007", "Żar (sworn)\\"],
  rested: ["no"],
  renown: ["99", "3"],
  favour: ["+4", "-1"],
  unboxed: ["5"],
  titles: ["Free\nKnight; of the Fen", "Knight"],
  scars_2: ["yes"],
  pet: ["Crow", "12"],
  pet_hp: ["17"],
  ac: ["1"],
  xp_bonus: ["15%"],
  weapon: ["Marsh blade"],
  features: ["Tracks\nFence", "Fence"],
  languages: ["Common; Giant"],
  notes: ["One\n\ntwo"],
};
const typing = fc.record(
  Object.fromEntries(Object.entries(TYPED).map(([name, texts]) => [name, fc.constantFrom(...texts)])),
  { requiredKeys: [] },
);

/** JSON holds `+4` as the number 4. */
const unsigned = ({ entries }: Character): Map<string, string> =>
  new Map([...entries].map(([name, text]) => [name, text.replace(/^\+(?=\d+$)|(?<=^\d+)%$/, "")]));

/** Writes a character under some rules, and reads it under others. */
type Way = (from: SheetKit, character: Character, to: SheetKit) => Promise<SavedCharacter>;

const WAYS: Record<string, Way> = {
  json: async (from, character, to) => {
    const text = jsonText(characterJson(from.ruleset, character));
    return characterFromJson(to.ruleset, readCharacterJson({ path: "a", text }, new Report()).characters[0].json);
  },
  pdf: async (from, character, to) =>
    characterOn((await readSheets((await fillSheets(from, [character])).pdf, "a")).sheets[0], to.ruleset),
};

test("a character comes back the same, by JSON or PDF, through rules that lack its options, boxes and values", async () => {
  const folder = folderOf({ "full.md": FULL, "spare.md": SPARE });
  const [full, spare] = [await kitOf(`${folder}/full.md`), await kitOf(`${folder}/spare.md`)];
  const way = fc.constantFrom("json", "pdf");
  const request = fc.record({
    seed: fc.nat(99).map(String),
    class: fc.constantFrom("Warden", "Elf", "Thief"),
    level: fc.integer({ min: 1, max: 5 }),
  });
  const property = fc.asyncProperty(request, typing, way, way, async (asked, typed, out, back) => {
    const made = makeCharacter(full.ruleset, asked);
    const character = { ...made, entries: new Map([...made.entries, ...Object.entries(typed)]) };
    const away = await WAYS[out](full, character, spare);
    const home = await WAYS[back](spare, away.character, full);
    expect(unsigned(home.character)).toEqual(unsigned(character));
    expect(characterJson(full.ruleset, home.character)).toEqual(characterJson(full.ruleset, character));
    const boxes = spare.ruleset.sheet.fields.map(({ name }) => name);
    expect(boxes).toEqual(expect.arrayContaining(changesSinceSaved(spare.ruleset, away).map(({ name }) => name)));
  });
  await fc.assert(property, { seed: 12, numRuns: runs(30), endOnFailure: true });
});
