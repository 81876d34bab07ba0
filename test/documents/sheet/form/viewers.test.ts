import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fillSheets } from "../../../../src/documents/sheet/form/fill.ts";
import { readSheets } from "../../../../src/documents/sheet/form/read.ts";
import { characterOn } from "../../../../src/documents/sheet/form/saved-character.ts";
import { changesSinceSaved } from "../../../../src/engine/analysis/changes.ts";
import { workSheet } from "../../../../src/engine/character/entries.ts";
import { folderOf } from "../../../support/campaign.ts";
import { sample } from "../../../support/sample.ts";
import { CAMPAIGNS, characterOf, kitOf, SCORES, typedOverIn } from "./support.ts";
import { inMupdf, inPdfjs, isInstalled, launchPlayersBrowser } from "./viewers.ts";

let browser: Awaited<ReturnType<typeof launchPlayersBrowser>>;
beforeAll(async () => {
  browser = await launchPlayersBrowser();
});
afterAll(() => browser?.close());

const option = (kit, field, pattern) =>
  kit.ruleset.sheet.fields.find(({ name }) => name === field).options.find((name) => pattern.test(name));

/** Every field is as the engine has it. A script that fails gives blanks, so no sample of them would do. */
function expectAsEngine(kit, sheet, typed) {
  expect(Object.fromEntries(sheet.fields)).toEqual(Object.fromEntries(workSheet(kit.ruleset, new Map(typed))));
}

async function followsTheRules(typeIn, campaign) {
  const kit = await kitOf(campaign);
  const race = kit.ruleset.choices.has("race") ? [["race", "Human"]] : [];
  const rounds = [
    [["name", "Łukasz Ярослав"], ["class", "Fighter"], ["level", "1"], ...race, ...Object.entries(SCORES)],
    [
      ["armour", option(kit, "armour", /chain/i)],
      ["weapon", option(kit, "weapon", /mace/i)],
      ["dex", "18"],
    ],
    [
      ["class", "Cleric"],
      ["level", "7"],
    ],
    [["dex", ""]],
  ];
  const saved = await typeIn(kit, [], rounds);
  saved.forEach(([sheet], at) => {
    expectAsEngine(kit, sheet, rounds.slice(0, at + 1).flat());
    expect(typedOverIn(kit, sheet)).toEqual([]);
  });
  const defences = saved.map(([{ fields }]) => fields.get("ac") ?? fields.get("defence"));
  expect(defences).toEqual([...Array(3).fill(expect.stringMatching(/^\d+$/)), ""]);
  expect(defences[1]).not.toBe(defences[0]);
}

const PLAYS = {
  "a result is typed over until it is cleared, and 1,500 is a number": async (typeIn) => {
    const kit = await kitOf("classic");
    const entries = { class: "Fighter", level: "1", ...SCORES };
    const rounds = [
      [
        ["ac", "2"],
        ["dex", "18"],
        ["xp", "1,500"],
      ],
      [["ac", ""]],
    ];
    const [[over], [cleared]] = await typeIn(kit, [characterOf(entries)], rounds);
    const typed = [...Object.entries(entries), ["dex", "18"], ["xp", "1500"]];
    expectAsEngine(kit, over, [...typed, ["ac", "2"]]);
    expect(typedOverIn(kit, over)).toEqual(["ac"]);
    expectAsEngine(kit, cleared, typed);
    expect([cleared.fields.get("ac"), typedOverIn(kit, cleared)]).toEqual(["6", []]);
  },

  "a space clears a box, and a number that came with a comma keeps its worth": async (typeIn) => {
    const kit = await kitOf("classic");
    const entries = { class: "Fighter", level: "1", ...SCORES };
    const given = characterOf({ ...entries, ac: "2", xp_next: "2,500", xp: "1,500" });
    const [[sheet]] = await typeIn(kit, [given], [[["ac", " "]]]);
    expectAsEngine(kit, sheet, [...Object.entries(entries), ["xp_next", "2500"], ["xp", "1500"]]);
    expect([sheet.fields.get("ac"), typedOverIn(kit, sheet)]).toEqual(["8", ["xp_next"]]);
  },

  "characters in one file calculate apart": async (typeIn) => {
    const kit = await kitOf("vitality");
    const party = ["Rogue", "Bard 4/Fighter 1", "Wizard"].map((name) =>
      characterOf({ class: name, level: "5", race: "Human", ...SCORES }),
    );
    const [sheets] = await typeIn(kit, party, [
      [
        ["c0.class", "Ranger"],
        ["c1.dex", "18"],
      ],
    ]);
    const changes = [[["class", "Ranger"]], [["dex", "18"]], []];
    for (const [at, sheet] of sheets.entries()) expectAsEngine(kit, sheet, [...party[at].entries, ...changes[at]]);
    expect(sheets.map(({ fields }) => fields.get("dex_mod"))).toEqual(["+1", "+4", "+1"]);
    expect(sheets.map(({ fields }) => fields.get("is_class_skill_survival"))).toEqual(["yes", "", ""]);
  },

  "a box that starts ticked can be unticked, and a result from odds is kept while it holds": async (typeIn) => {
    const rule = `---
game: classic-bx
inputs: { rested: { default: yes } }
sheet:
  add:
    health: [{ vigour: { formula: "if(rested, 5, 1) + level" } }, { usual: { formula: mean(hit_die) } }]
---
Text.
`;
    const kit = await kitOf(`${folderOf({ "own.md": rule })}/own.md`);
    const fighter = characterOf({ class: "Fighter", level: "1", ...SCORES });
    const [[sheet], [thief]] = await typeIn(kit, [fighter], [[["rested"], ["level", "2"]], [["class", "Thief"]]]);
    expect(["rested", "vigour"].map((name) => sheet.fields.get(name))).toEqual(["no", "3"]);
    expect(sheet.fields.get("usual")).toBe("9/2");
    expect(typedOverIn(kit, sheet)).toEqual([]);
    expect([thief.fields.get("usual"), typedOverIn(kit, thief)]).toEqual(["", []]);
  },

  "a list that is edited keeps the player's lines, and follows the rules until cleared": async (typeIn) => {
    const kit = await kitOf("classic");
    const thief = characterOf({ class: "Thief", level: "3", ...SCORES, languages: "Common; Alignment; Orc" });
    const rounds = [
      [
        ["features", "Backstab attack +4\nGuild"],
        ["level", "4"],
      ],
      [["class", "Dwarf"]],
      [
        ["class", "Thief"],
        ["level", "3"],
      ],
      [["features", ""]],
    ];
    const saved = (await typeIn(kit, [thief], rounds)).map(([sheet]) => sheet);
    expect(saved.map(({ fields }) => [fields.get("features"), fields.get("languages")])).toEqual([
      ["Backstab attack +4\nRead languages 80%\nGuild", "Common; Alignment; Orc"],
      [expect.stringMatching(/^Infravision.*\nGuild$/s), expect.stringMatching(/Dwarvish; .*; Orc$/)],
      ["Backstab attack +4\nGuild", "Common; Alignment; Orc"],
      ["Backstab attack +4\nBackstab damage ×2", "Common; Alignment; Orc"],
    ]);
    for (const sheet of saved) expect(changesSinceSaved(kit.ruleset, characterOn(sheet, kit.ruleset))).toEqual([]);
  },
};

const HAS_MUPDF = isInstalled("mutool");

// pdf.js is much the slower, so it gets a sample if MuPDF is there to try them all.
describe.each([
  ["pdf.js", true, (bytes, rounds) => inPdfjs(browser, bytes, rounds), HAS_MUPDF ? 1 : Infinity],
  ["MuPDF", HAS_MUPDF, inMupdf, Infinity],
])("typing in %s", (name, installed, viewer, count) => {
  async function typeIn(kit, characters, rounds) {
    const saved = await viewer((await fillSheets(kit, characters)).pdf, rounds);
    return Promise.all(saved.map(async (bytes) => (await readSheets(bytes, "saved.pdf")).sheets));
  }

  test.runIf(installed).each(sample(CAMPAIGNS, 1, name))("the blank sheet of %s follows the rules", (campaign) =>
    followsTheRules(typeIn, campaign),
  );

  test.runIf(installed).each(sample(Object.entries(PLAYS), count))("%s", (_, play) => play(typeIn));
});
