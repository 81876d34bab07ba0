import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";
import { readNotes } from "../../support/notes.ts";

const fence = (yaml: string): string => `\`\`\`statblock\n${yaml}\n\`\`\``;

test.each([
  ["its kind", "size: tiny\ntype: beast\nsubtype: insect\nalignment: shy", "p(i(Tiny beast (insect), shy))"],
  ["defences, in order", "hit_dice: 1d4\nhp: 2\nac: 12", "p(b(Armor Class) 12) p(b(Hit Points) 2 (1d4))"],
  ["scores", "stats: [1, 2, 3, 4, 5, 6]", expect.stringContaining("td(WIS) td(CHA)) tr(td(1) td(2)")],
  ["values that lack their quotes", "speed: fly: 20\nsenses: *keen*", expect.stringMatching(/fly: 20.*i\(keen\)/)],
  ["too few scores", "stats: [1, 2]", "p(b(Stats) 1, 2)"],
  ["bonuses", "saves:\n  - dexterity: 4\n  - wisdom: -1", "p(b(Saves) Dexterity +4, Wisdom -1)"],
  ["Markdown and entities", "senses: '*keen* &amp; quick %%todo%%'", "p(b(Senses) i(keen) & quick)"],
  ["links with no quotes", "speed: [[Flight#Slow|flies]] 20", "p(b(Speed) link[Flight#Slow](flies) 20)"],
  [
    "spells",
    "spells:\n  - It hums.\n  - Cantrips: glow\n  - '1st: dust'",
    "p(i(b(Spellcasting.)) It hums.) p(b(Cantrips:) glow) p(b(1st:) dust)",
  ],
  [
    "actions",
    'actions:\n  - name: Nip\n    desc: "One\\nTwo"\n    attack_bonus: 0',
    "h3(Actions) p(i(b(Nip.)) One⏎Two)",
  ],
  ["traits as pairs", "traits:\n  - [Soft, It bruises.]", "p(i(b(Soft.)) It bruises.)"],
  [
    "one heading for two keys",
    "legendary_description: Once.\nlegendary_actions:\n  - name: Flit",
    "h3(Legendary Actions) p(Once.) p(i(b(Flit.)))",
  ],
  [
    "keys of one's own",
    "layout: Mine\nplayer: false\nnumber_appearing: 2d6\nlanguages: ''",
    "p(b(Number Appearing) 2d6)",
  ],
])("%s", (_name, yaml, inside) => {
  const { sketch, messages } = read(fence(`name: Moth\n${yaml}`));
  expect([/^box:statblock\[Moth\]\((.*)\)$/s.exec(sketch)?.[1], messages]).toEqual([inside, []]);
});

test("it stays apart from a quotation, and inside a list", () => {
  const moth = fence("name: Moth\ncr: 1");
  const box = "box:statblock[Moth](p(b(Challenge) 1))";
  expect(read(`> A\n${moth}\n> B`).sketch).toBe(`blockquote(p(A)) ${box} blockquote(p(B))`);
  expect(read(`- ${moth.replaceAll("\n", "\n  ")}\n- B`).sketch).toBe(`list(li(${box}) li(p(B)))`);
});

test("broken YAML is printed as typed, with a warning at its line", () => {
  expect(read(`A\n\n${fence("name: Moth\nspeed: 'fly' 20\nac: 3")}`)).toMatchObject({
    sketch: expect.stringContaining("speed: 'fly' 20"),
    messages: ["5 bad-statblock"],
  });
});

const MOTH = "name: Moth\nac: 12\nactions:\n  - name: Nip\n  - name: Flit";

test("a creature is found in another note, and changed", () => {
  const changed = "monster: moth\nname: Queen\nactions-:\n  - name: Nip\nactions+:\n  - name: Sing";
  expect(readNotes({ "a.md": fence(changed), "b.md": fence(MOTH) })).toMatchObject({
    players: expect.stringContaining("[Queen](p(b(Armor Class) 12) h3(Actions) p(i(b(Flit.))) p(i(b(Sing.))))"),
    messages: [],
  });
});

test("of front matter, only a creature's keys are printed", () => {
  const note = `---\nstatblock: true\nname: Moth\nac: 12\ntrue_name: Ann\n---\n${fence("creature: Moth")}`;
  expect(readNotes({ "a.md": note }).gm).toBe("box:statblock[Moth](p(b(Armor Class) 12))");
});

test("an unknown creature is a warning, and a circle ends", () => {
  const circle = `${fence("name: A\nextends: B\nac: 1")}\n${fence("name: B\nextends: A\nhp: 2")}`;
  expect(readNotes({ "a.md": fence("monster: Yeti\nhp: 9"), "b.md": circle })).toMatchObject({
    gm: expect.stringMatching(/^box:statblock\[Yeti\]\(p\(b\(Hit Points\) 9.*\[A\].*Class\) 1.*Points\) 2/),
    messages: ["a.md:2 missing-creature"],
  });
});

const SECRET = fence("name: Moth\nspeed: ZQ");
test.each([
  ["a box", `> [!gm]\n${SECRET.replace(/^/gm, "> ")}`],
  ["an indented box", `!!! gm\n${SECRET.replace(/^/gm, "    ")}`],
  ["a fenced box", `\`\`\`\`ad-gm\n${SECRET}\n\`\`\`\``],
  ["a section", `## GM only\n${SECRET}`],
  ["a file", `---\naudience: gm\n---\n${SECRET}`],
  ["a file's front matter", "---\naudience: gm\nstatblock: true\nname: Moth\nspeed: ZQ\n---\nHush."],
  ["a key", fence("name: Moth\ngm_notes: ZQ")],
  ["broken YAML", fence("name: [Moth\ngm_notes: ZQ")],
  ["a class", `${SECRET}\n{: .gm }`],
  ["a flag", fence("name: Moth\nhidden: true\nspeed: ZQ")],
  ["a trait", fence("name: Moth\ntraits:\n  - name: GM notes\n    desc: ZQ")],
])("a secret in %s stays one, even where another note names the creature", (_name, text) => {
  const { gm, players } = readNotes({ "a.md": `Open.\n\n${fence("monster: Moth")}\n\nAfter.`, "b.md": text });
  expect(gm).toContain("ZQ");
  expect(players).not.toContain("ZQ");
  expect(players).toContain("After.");
});

test("a warning gives the line of its key, though the keys are printed in another order", () => {
  const yaml =
    "name: Moth\nactions:\n  - name: Bite\n    desc: '[[Lost]]'\ngm_notes: Spy\nimage: lost.png\nac: '[a](#b)'";
  expect(readNotes({ "a.md": fence(yaml) }).messages.toSorted()).toEqual([
    "a.md:5 dead-link",
    "a.md:6 maybe-secret",
    expect.stringMatching(/^a.md:7 .*(?:picture|image)/),
    "a.md:8 dead-link",
  ]);
});
