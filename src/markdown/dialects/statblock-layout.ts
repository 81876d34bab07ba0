import { GM_CLOSE, GM_OPEN } from "../secrets/stretches.ts";
import { headsGmText, mentionsGm } from "../secrets/words.ts";
import type { Plain } from "../yaml/plain.ts";
import { type Fields, wordsIn } from "./statblock-fields.ts";

const keys = (list: string): string[] => list.split(" ");

// The keys of the layouts that come with the Fantasy Statblocks plugin, in the order in which they are printed.
const SETTINGS = keys(
  "name layout statblock statblock-link columns columnwidth columnheight forcecolumns dice render export bestiary " +
    "monster creature extends note path mtime player",
);
const PICTURES = keys("image token");
const KINDS = keys(
  "size role type subtype alignment rarity rare_01 rare_02 rare_03 rare_04 " +
    "trait_01 trait_02 trait_03 trait_04 trait_05 trait_06 trait_07",
);
const OPENING = keys("flavor_text description");
const DEFENCES = keys("level tier difficulty initiative ac ac_class armorclass pd md hp hit_dice health speed");
const ABILITIES = keys("STR DEX CON INT WIS CHA");
const SCORES: ReadonlyMap<string, readonly string[]> = new Map([
  ["stats", ABILITIES],
  ["abilitymods", ABILITIES],
  ["fage_stats", keys("ACC COM CON DEX FIG INT PER STR WIL")],
  ["stress", keys("Physical Mental")],
]);
const DETAILS = keys(
  "attributes saves skillsaves damage_vulnerabilities damage_resistances damage_immunities condition_immunities " +
    "vulnerability immunities weaknesses resistances hardness acnote hpnote modifier perception senses languages cr " +
    "mook aspects temporaryaspects motives_and_tactics impulses potential_adversaries thresholds atk attack range " +
    "damage experience",
);
const TRAITS = keys("traits abilities_top abilities_mid abilities_bot spellcasting spells spellsnotes");
const SECTIONS = keys(
  "attacks actions bonus_actions reactions triggered_actions legendary_description legendary_actions " +
    "mythic_description mythic_actions lair_actions regional_effects nastier_traits feats consequences skills stunts " +
    "items extras",
);
const SOURCES = keys("source sourcebook");
const KNOWN = new Set(
  [SETTINGS, PICTURES, KINDS, OPENING, DEFENCES, [...SCORES.keys()], DETAILS, TRAITS, SECTIONS, SOURCES].flat(),
);

const LABELS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ac: "Armor Class",
    ac_class: "Armor Class",
    hp: "Hit Points",
    cr: "Challenge",
    skillsaves: "Skills",
    abilitymods: "Abilities",
    modifier: "Perception",
    acnote: "AC Note",
    hpnote: "HP Note",
    temporaryaspects: "Temporary Aspects",
    nastier_traits: "Nastier Specials",
    feats: "Features",
    atk: "ATK",
    thac0: "THAC0",
    sourcebook: "Source",
  }),
);
/** Each of these keys has another whose value follows its own in brackets. */
const ASIDES: ReadonlyMap<string, string> = new Map([
  ["ac", "ac_class"],
  ["hp", "hit_dice"],
  ["type", "subtype"],
]);

export const isKnownKey = (key: string): boolean => KNOWN.has(key);

const capital = (words: string): string => words.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());

function titled(key: string): string {
  return key
    .replaceAll("_", " ")
    .replace(/(?<=^| )(?!(?:and|of) )\p{Ll}/gu, capital)
    .replace(/\b[GD]m\b/g, (title) => title.toUpperCase());
}

function labelOf(key: string): string {
  return LABELS.get(key) ?? (key.length < 3 ? key.toUpperCase() : titled(key));
}

/** The plugin shows each line of a value as a line. */
const withLines = (text: string): string => text.replace(/(?<=\S)[ \t]{0,9}\n(?=\S)/g, "  \n");

export const forGm = (text: string): string => `${GM_OPEN}\n\n${text}\n\n${GM_CLOSE}`;

function isTraits(value: Plain | undefined): value is Plain[] {
  return Array.isArray(value) && value.some((item) => item instanceof Map && (item.has("name") || item.has("desc")));
}

function traitOf(item: Plain): string {
  if (Array.isArray(item)) return traitOf(new Map([["name", item[0] ?? ""] as const, ["desc", item.slice(1)]]));
  if (!(item instanceof Map)) return wordsIn(item);
  const name = wordsIn(item.get("name")).replace(/^\*{1,3}([^*]*)\*{1,3}$/, "$1");
  const inner = [...item.values()].filter(isTraits).flat();
  // The other keys of a trait that has words are the numbers behind its dice buttons.
  const isFigure = (key: Plain): boolean =>
    item.has("desc") && /^(?:attack_bonus|damage_(?:dice|bonus))$/.test(`${key}`);
  const words = [...item].flatMap(([key, value]) => {
    if (key === "name" || isTraits(value) || isFigure(key) || !wordsIn(value)) return [];
    if (key === "desc" || key === "text") return withLines(wordsIn(value));
    const text = `*${labelOf(wordsIn(key))}:* ${wordsIn(value)}`;
    return mentionsGm(wordsIn(key)) ? GM_OPEN + text + GM_CLOSE : text;
  });
  const lead = name && `***${name}${/[.:!?]$/.test(name) ? "" : "."}***`;
  const text = [[lead, ...words].join(" ").trim(), ...inner.map(traitOf)].join("\n\n");
  return headsGmText(name) ? forGm(text) : text;
}

/** A line with a colon is a list of spells, and one without is a sentence about them. */
function spellsOf(value: Plain): string[] {
  return [value].flat().flatMap((item, at) => {
    if (item instanceof Map) return [...item].map(([level, spells]) => `**${wordsIn(level)}:** ${wordsIn(spells)}`);
    const [, level, spells] = /^([^:*[\n]{1,40}): +(\S.*)$/s.exec(wordsIn(item)) ?? [];
    if (level) return `**${level}:** ${spells}`;
    return at === 0 ? `***Spellcasting.*** ${wordsIn(item)}` : wordsIn(item);
  });
}

function bonusesOf(value: Plain): string {
  const signed = (bonus: Plain | undefined): string => wordsIn(bonus).replace(/^\d+$/, "+$&");
  return [value]
    .flat()
    .flatMap((item) => {
      if (!(item instanceof Map)) return wordsIn(item);
      if (item.has("name")) return `${wordsIn(item.get("name"))} ${signed(item.get("desc"))}`;
      return [...item].map(([name, bonus]) => `${titled(wordsIn(name))} ${signed(bonus)}`);
    })
    .join(", ");
}

function scoresOf(key: string, value: Plain): string | undefined {
  const isNamed = value instanceof Map && key === "stats";
  const names = isNamed ? [...value.keys()].map((name) => wordsIn(name).toUpperCase()) : SCORES.get(key);
  const scores = isNamed ? [...value.values()] : value;
  if (!names || !Array.isArray(scores) || scores.length !== names.length) return undefined;
  const figures = scores.map((score) => wordsIn(score).replace(/[|\n]/g, " ") || "—");
  const shown = key === "abilitymods" ? figures.map((figure) => figure.replace(/^\d+$/, "+$&")) : figures;
  return [names, names.map(() => "-"), shown].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function withAside(key: string, fields: Fields): string {
  const isAside = [...ASIDES].some(([main, aside]) => aside === key && wordsIn(fields.get(main)));
  const [words, aside] = [wordsIn(fields.get(key)), wordsIn(fields.get(ASIDES.get(key) ?? ""))];
  return isAside ? "" : words && aside ? `${words} (${aside})` : words;
}

function blocksOf(key: string, fields: Fields): string[] {
  const value = fields.get(key) ?? "";
  const words = withAside(key, fields);
  if (!words) return [];
  const scores = scoresOf(key, value);
  if (scores) return [scores];
  if (PICTURES.includes(key)) return [words.includes("[") ? words.replace(/^!?/, "!") : `![](<${words}>)`];
  if (key === "spells" && !isTraits(value)) return spellsOf(value);
  if (/^(?:saves|skillsaves|attributes)$/.test(key) || (key === "skills" && !isTraits(value)))
    return [`**${labelOf(key)}** ${bonusesOf(value)}`];
  const [, group] = /^(legendary|mythic)_description$/.exec(key) ?? [];
  if (group) return [`### ${labelOf(`${group}_actions`)}`, withLines(words)];
  if (OPENING.includes(key) || key === "spellsnotes") return [withLines(words)];
  const isList = isTraits(value) || (Array.isArray(value) && (SECTIONS.includes(key) || value.every(Array.isArray)));
  if (!isList) return [`**${labelOf(key)}** ${withLines(words)}`];
  const isIntroduced = key.endsWith("_actions") && wordsIn(fields.get(key.replace(/actions$/, "description"))) !== "";
  const isHeaded = !isIntroduced && (SECTIONS.includes(key) || !KNOWN.has(key));
  return [...(isHeaded ? [`### ${labelOf(key)}`] : []), ...value.map(traitOf)];
}

function kindOf(fields: Fields): string[] {
  const words = KINDS.map((key) => [key, withAside(key, fields)] as const).filter(([, word]) => word);
  const line = words.map(([key, word], at) => (at === 0 ? "" : /^(?:role|type)$/.test(key) ? " " : ", ") + word);
  return line.length > 0 ? [`*${capital(line.join("").replaceAll("*", ""))}*`] : [];
}

/** What a creature's box holds, as Markdown. The keys of a writer's own layout are printed under their own names. */
export function statblockText(fields: Fields): string {
  const own = [...fields.keys()].filter((key) => !KNOWN.has(key));
  const blocks = (list: readonly string[]): string[] =>
    list.flatMap((key) => {
      const text = blocksOf(key, fields).join("\n\n");
      return text ? (mentionsGm(key) ? forGm(text) : text) : [];
    });
  const [ownLists, ownLines] = [true, false].map((isList) => own.filter((key) => isTraits(fields.get(key)) === isList));
  const [sections, lines] = [true, false].map((isList) =>
    SECTIONS.filter((key) => (key !== "skills" || isTraits(fields.get(key))) === isList),
  );
  const ruled = [
    [...kindOf(fields), ...blocks([...OPENING, ...PICTURES])],
    blocks(DEFENCES),
    blocks([...SCORES.keys()]),
    blocks([...(lines ?? []), ...DETAILS, ...(ownLines ?? []), ...SOURCES]),
    blocks(TRAITS),
  ].flatMap((group) => (group.length > 0 ? group.join("\n\n") : []));
  return [ruled.join("\n\n***\n\n"), ...blocks([...(sections ?? []), ...(ownLists ?? [])])].join("\n\n").trim();
}
