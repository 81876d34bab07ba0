import { describe, expect, test } from "vitest";
import * as procedures from "../../src/api/procedures.ts";
import { scriptedRoller } from "../../src/engine/dice/roller.ts";
import { chanceThat, characterWith } from "../support/characters.ts";

const classic = (rules, set) => characterWith("classic-bx", rules, { class: "fighter", ...set });
const dice = (...faces) => scriptedRoller(faces);

test("damage goes through vitality, then armour, to wounds", () => {
  const mara = characterWith("d20-srd", ["armour-as-dr"], { class: "fighter", con: 14, armour: "chain mail" });
  const after = (damage, critical) => procedures.takeDamage(mara, { vp: 5, wp: 14 }, { damage, critical }, dice());
  expect([after(12, false), after(12, true), after(3, true), after(32, true)]).toEqual([
    { vp: 0, wp: 11, condition: "conscious" },
    { vp: 5, wp: 6, condition: "conscious" },
    { vp: 5, wp: 14, condition: "conscious" },
    { vp: 5, wp: -14, condition: "dead" },
  ]);
});

describe("shield blocks", () => {
  const bearer = (shield, set) =>
    characterWith("second-edition", ["shield-blocks"], { class: "fighter", shield, ...set });
  const melee = { kind: "melee", natural: 15 };

  test("each block uses its share of the round", () => {
    const blocks = procedures.blockBlows(
      bearer("small"),
      [melee, { kind: "missile", natural: 15 }, melee, melee],
      dice(20, 20),
    );
    expect(blocks.map(({ tried }) => tried)).toEqual([true, false, true, false]);
  });

  test("a large +1 shield stops seven missiles and no more", () => {
    const arrows = Array(8).fill({ kind: "missile", natural: 15 });
    const blocks = procedures.blockBlows(bearer("large", { shield_magic: 1 }), arrows, dice(...Array(7).fill(20)));
    expect(blocks.filter(({ stopped }) => stopped)).toHaveLength(7);
  });

  test("a broken shield blocks nothing more", () => {
    expect(procedures.blockBlows(bearer("medium"), [melee, melee], dice(5))).toEqual([
      { tried: true, stopped: true, breaks: true },
      { tried: false, stopped: false, breaks: false },
    ]);
  });

  test("with a save of 14 it holds, breaks or lets the blow through", () => {
    const fighter = bearer("medium");
    const block = (roller) => procedures.blockBlows(fighter, [melee], roller)[0];
    const tests = [({ breaks }) => !breaks, ({ breaks, stopped }) => breaks && stopped, ({ stopped }) => !stopped];
    expect(tests.map((passes) => chanceThat(block, passes))).toEqual(["7/20", "3/5", "1/20"]);
  });
});

test("a contest decides a manoeuvre, and the materials whether a weapon can break", () => {
  const fighter = classic(["weapon-breaking"], { foe_thac0: 19 });
  expect(chanceThat((roller) => procedures.contest(fighter, roller).won)).toBe("19/40");
  const clash = (own, foe, roller) => procedures.breakWeapon(fighter, { own, foe }, roller);
  expect(clash("mundane steel", "mundane wooden", dice(12, 11))).toEqual({ possible: true, breaks: true });
  expect(clash("mundane steel", "mundane steel", dice())).toEqual({ possible: false, breaks: false });
});

describe("bound magic", () => {
  const ilsa = () => characterWith("d20-srd", ["bound-magic"], { class: "wizard", level: 3, int: 16 });

  test("a spell too high and past capacity needs both rolls", () => {
    const memorise = (...faces) => procedures.memorise(ilsa(), { spellLevel: 3, levelsHeld: 9 }, dice(...faces));
    expect(memorise(14, 15)).toEqual({ memorised: true, strained: false, intDamage: 0 });
    expect(memorise(14, 14)).toEqual({ memorised: false, strained: true, intDamage: 3 });
    expect(memorise(13, 20)).toEqual({ memorised: false, strained: true, intDamage: 0 });
  });

  test("casting can fail, run wild, or reach the spell's greatest strength", () => {
    const caster = ilsa().given({ skill_bonus: 6 });
    const cast = (...faces) => procedures.cast(caster, { spellLevel: 3, cap: 10 }, dice(...faces));
    expect([cast(15, 19).strength, cast(15, 20).strength]).toEqual([3, 10]);
    expect(cast(15, 1)).toEqual({ cast: false, runsWild: true, strength: 0 });
    expect(cast(14)).toEqual({ cast: false, runsWild: false, strength: 0 });
  });
});

describe("checks", () => {
  test("a skill check rolls on after a 20", () => {
    const rogue = characterWith("d20-srd", ["open-ended-skills"], { class: "rogue", skill_ranks_jump: 4 });
    expect(procedures.skillCheck(rogue, { skill: "jump", dc: 30 }, dice(20, 7))).toEqual({ total: 31, passes: true });
  });

  test.each([
    ["dice-pool-checks", "hard", "145/432"],
    ["percentile-checks", "hard", "9/25"],
    ["d8-checks", undefined, "1/2"],
  ])("%s, %s, with a score of 12", (rule, difficulty, chance) => {
    const character = classic([rule]);
    expect(chanceThat((roller) => procedures.abilityCheck(character, { score: 12, difficulty }, roller))).toBe(chance);
  });

  test("in an opposed check the higher success wins", () => {
    const result = (...faces) =>
      procedures.opposedCheck(classic(["opposed-checks"]), { own: 12, rival: 9 }, dice(...faces));
    expect([result(11, 8), result(3, 8), result(3, 10), result(8, 8), result(13, 10)]).toEqual([
      "won",
      "lost",
      "won",
      "undecided",
      "undecided",
    ]);
  });

  test("doubles make a Charisma check exceptional", () => {
    const speaker = classic(["charisma-checks"], { cha: 12 });
    const check = (roller) => procedures.charismaCheck(speaker, roller);
    expect(chanceThat(check, ({ passes }) => passes)).toBe("16/25");
    expect(chanceThat(check, ({ passes, exceptional }) => passes && exceptional)).toBe("3/50");
  });
});

test.each([
  [[], ["5/12", "5/12", "1/6"]],
  [["d12-initiative"], ["5/12", "5/12", "1/6"]],
  [["d20-initiative"], ["1/2", "1/2", "0"]],
])("initiative with %j", (rules, chances) => {
  const party = classic(rules);
  const chanceOfFirst = (side) =>
    chanceThat(
      (roller) => procedures.rollInitiative(party, roller),
      (first) => first === side,
    );
  expect(["players", "foes", "both"].map(chanceOfFirst)).toEqual(chances);
});

test("a tie on the d20 is rolled again", () => {
  expect(procedures.rollInitiative(classic(["d20-initiative"]), dice(7, 7, 3, 9))).toBe("foes");
});

test("what happens at zero hit points is the campaign's choice", () => {
  const fall = (rules, set, ...faces) => procedures.fallToZero(classic(rules, set), dice(...faces));
  expect(fall([]).outcome).toBe("dead");
  expect(fall(["constitution-for-life"]).conLost).toBe(1);
  expect(fall(["fate-points"], { fate_points: 2 })).toMatchObject({ outcome: "unconscious", fateSpent: 1 });
  expect(fall(["fate-points"], { fate_points: 0 })).toMatchObject({ outcome: "dead", fateSpent: 0 });
  expect([11, 12].map((face) => fall(["save-or-die"], {}, face).outcome === "dead")).toEqual([true, false]);
});

test("coming back from the dead may cost Charisma, or prove impossible", () => {
  const raise = (cha, face) => procedures.raiseDead(classic(["costly-resurrection"], { cha }), dice(face));
  expect(raise(4, 2)).toEqual({ raised: true, cha: 3 });
  expect(raise(3, 2).raised).toBe(false);
  expect(raise(3, 19)).toEqual({ raised: true, cha: 3 });
});

test("a procedure that no rule has woken says so", () => {
  expect(() => procedures.contest(classic([]), dice())).toThrow(/no rule of this campaign defines "manoeuvre_works"/);
});
