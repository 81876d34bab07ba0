import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf } from "../support/campaign.ts";
import { library } from "../support/characters.ts";
import { run } from "../support/cli.ts";
import { jsonFrom, ok } from "../support/sheets.ts";

const classes = async (source, ...flags) =>
  (await jsonFrom("pregen", source, "--seed", "a", ...flags)).map(({ values }) => values.class);

test("a party includes the classes that are named, and the rest balance them", async () => {
  const party = await classes("classic", "--count", "4", "--class", "thief, magic user");
  expect(party.slice(0, 2)).toEqual(["Thief", "Magic-User"]);
  expect(party.slice(2)).toContain("Cleric");
  expect(new Set(party).size).toBe(4);
  expect(await classes("classic", "--class", "elf", "--class", "elf,thief")).toEqual(["Elf", "Elf", "Thief"]);
  expect(await classes("classic", "--class", "elf", "--count", "2")).toEqual(["Elf", "Elf"]);
  expect(await classes("vitality", "--class", "bard 4/fighter 1")).toHaveLength(1);
  expect(await classes("vitality", "--class", "bard 4/fighter 1, rogue")).toHaveLength(2);
  expect(await run("pregen", "classic", "--json", "--count", "1", "--class", "elf,thief")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("2 classes are named for a party of 1"),
  });
});

test("level-up --name advances one member, and leaves the others as they were", async () => {
  const [from, to] = ["a.json", "b.json"].map((name) => join(folderOf({}), name));
  const read = (path) => JSON.parse(readFileSync(path, "utf8"));
  await ok("pregen", "classic", "--count", "3", "--seed", "a", "--out", from);
  const before = read(from);
  await ok("level-up", from, "--name", before[1].values.name.split(" ")[0].toLowerCase(), "--out", to);
  const after = read(to);
  expect([after[0], after[1].values.level, after[2]]).toEqual([before[0], 2, before[2]]);
  expect(await run("level-up", from, "--name", "Nobody", "--out", to)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(before[2].values.name),
  });
});

const TAIL = "\n# Numbers\nparameters:\n\n# Notes\n# chapters:\n#   - ./setting.md\n";
test.each([
  ["rules:\n    -   'kicker'   # ours\n", "rules:\n    -   ./kicker.md   # ours\n"],
  ["rules:\n- fate-points # luck\n", "rules:\n- fate-points # luck\n- ./kicker.md\n"],
  ["rules: [ fate-points ]\n", "rules: [ fate-points, ./kicker.md ]\n"],
  ["rules: []\n", "rules: [./kicker.md]\n"],
  ["rules: fate-points # one\n", "rules: [fate-points, ./kicker.md] # one\n"],
  ["rules: # none\n", "rules: # none\n  - ./kicker.md\n"],
  ["rules:\n", "rules:\n  - ./kicker.md\n"],
])("copy changes nothing but the list in %j", async (before, after) => {
  for (const ending of ["\n", "\r\n"]) {
    const text = (rules) => `game:   classic-bx\n${rules}${TAIL}`.replaceAll("\n", ending);
    const folder = folderOf({ "campaign.yaml": text(before) });
    await ok("copy", folder, "kicker");
    expect(readFileSync(join(folder, "campaign.yaml"), "utf8")).toBe(text(after));
  }
});

test("copy and init take the names that are printed", async () => {
  const folder = folderOf({ "campaign.yaml": "game: labyrinth-lord" });
  expect((await ok("copy", folder, "Damage by class")).stderr).toContain("class-damage.md");
  for (const id of library.gameIds()) await ok("init", folderOf({}), "--game", library.game(id).name);
});

test("values are found by name or label, and tables are listed", async () => {
  const { stdout } = await ok("values", "realms", "Armor class");
  expect(stdout).toMatch(/^ac +Armour class$/m);
  expect(stdout).not.toContain("save_poison");
  expect((await ok("values", "realms")).stdout).toContain("save_poison");
  expect(await ok("values", "realms", "zzz")).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("No value"),
  });
  expect((await ok("table", "realms")).stdout.split("\n")).toContain("weapons");
});

test("check names the rule files that are not in use, and still passes", async () => {
  const rule = "---\nname: A rule\n---\nText.\n";
  const folder = folderOf({
    "campaign.yaml": "game: classic-bx\nrules: [./on.md]\nchapters: [./lore.md]\n",
    "On.md": rule,
    "lore.md": rule,
    "off.md": rule,
    "more/brave.md": "---\nadd: { hp: 1 }\n---\n",
    "diary.md": "---\ntags: [a]\n---\nText.\n",
    "old/campaign.yaml": "rules: [./a.md]",
    "old/a.md": rule,
  });
  const { stderr } = await ok("check", folder, "--strict");
  expect(stderr).toContain('not checked: ./more/brave.md and ./off.md. To use a rule, list it under "rules:"');
});
