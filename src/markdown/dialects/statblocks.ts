import type { Place } from "../../diagnostics/place.ts";
import { quoted } from "../../diagnostics/words.ts";
import { fencesIn, type Span } from "../code.ts";
import { checkGrownText } from "../grown-text.ts";
import type { Plugin, Reading } from "../plugin.ts";
import { isNearMiss } from "../secrets/audience.ts";
import { mentionsGm } from "../secrets/words.ts";
import { lookUp } from "../setting.ts";
import type { Edit, SourceText } from "../source-text.ts";
import type { Plain } from "../yaml/plain.ts";
import { basesOf, changedBy, type Fields, LINK, nameOf, readCreature, wordsIn } from "./statblock-fields.ts";
import { forGm, isKnownKey, statblockText } from "./statblock-layout.ts";

const MOST_BASES = 20;
const MOST_LINKS_PLACED = 500;
/** In characters, for one file. A short fence may name a long creature. */
const MOST_INHERITED = 2_000_000;

interface StatblockFence extends Span {
  /** The marks of the lists and quotations that hold it, on its first line and on the others. */
  readonly lead: string;
  readonly margin: string;
  readonly yaml: string;
}

export function statblockFencesIn(text: string): StatblockFence[] {
  return fencesIn(text)
    .filter(({ info }) => /^statblock$/i.test(info))
    .map(({ start, end, body }) => {
      const lead = /^[^`~]*/.exec(text.slice(start, end))?.[0] ?? "";
      const margin = lead.replace(/[^>\t]/g, " ");
      const yaml = text.slice(body.start, body.end).replace(new RegExp(`^[> \\t]{0,${margin.length}}`, "gm"), "");
      return { start, end, lead, margin, yaml };
    });
}

/** What has been learnt while one fence's bases were looked up. */
interface Ancestry {
  readonly seen: Set<string>;
  readonly missing: string[];
  isSecret: boolean;
  readonly budget: { left: number };
}

function withBases(own: Fields, reading: Reading, ancestry: Ancestry): Fields {
  const bases = basesOf(own).flatMap((name): Fields[] => {
    const key = name.toLowerCase();
    if (ancestry.seen.has(key)) return [];
    const creature = lookUp(reading.setting.creatures, key);
    ancestry.budget.left -= creature?.yaml.length ?? 0;
    const isAllowed = ancestry.seen.add(key).size <= MOST_BASES && ancestry.budget.left >= 0;
    const fields = creature && isAllowed ? readCreature(creature.yaml) : 0;
    if (!creature || typeof fields === "number") {
      ancestry.missing.push(name);
      return [new Map([["name", name]])];
    }
    ancestry.isSecret ||= creature.isSecret;
    const meant = [...fields].filter(([key]) => !creature.isFrontMatter || isKnownKey(key.replace(/[-+~]$/, "")));
    return [withBases(new Map([["name", name], ...meant]), reading, ancestry)];
  });
  return [...bases, own].reduce(changedBy, new Map());
}

/** The place of the first line of a fence that has these words, in any case. */
function placeOf(words: string, { start, end }: Span, source: SourceText): Place {
  const lines = source.text.slice(start, end).split("\n");
  const bare = lines.map((line) => line.toLowerCase().replace(/^[\s>"']*/, ""));
  const own = bare.findIndex((line) => line.startsWith(words) && /^["' ]*:/.test(line.slice(words.length)));
  const at =
    own > 0 ? own : bare.findIndex((line, index) => index > 0 && !line.startsWith("name:") && line.includes(words));
  return source.placeAt(start + lines.slice(0, Math.max(0, at)).reduce((sum, line) => sum + line.length + 1, 0));
}

/** The box in place of its fence. Its keys are in another order, so each link and picture says where it was typed. */
function editsOf(box: string, { start, end }: Span, source: SourceText): Edit[] {
  const typed = source.text.slice(start, end);
  const searched = new Map<string, number>();
  const links = [...box.matchAll(LINK)].slice(0, MOST_LINKS_PLACED);
  const pieces = links.map(({ 0: link, index }, at): Edit => {
    const words = /^!\[\]\(<(.*)>\)$/.exec(link)?.[1] ?? link.replace(/^!/, "");
    const found = typed.indexOf(words, searched.get(words));
    if (found >= 0) searched.set(words, found + 1);
    return { start: end, end, text: box.slice(index, links[at + 1]?.index), typedAt: start + Math.max(0, found) };
  });
  return [{ start, end, text: box.slice(0, links[0]?.index) }, ...pieces];
}

function boxOf(fence: StatblockFence, reading: Reading, budget: Ancestry["budget"]): string | undefined {
  const { source, report } = reading;
  const place = source.placeAt(fence.start);
  const own = readCreature(fence.yaml);
  if (typeof own === "number") {
    const isSecret = (fence.yaml.match(/^[\w -]{1,40}(?=:)/gm) ?? []).some(mentionsGm);
    report.warn(
      "bad-statblock",
      { ...place, line: place.line + fence.yaml.slice(0, own).trimEnd().split("\n").length, column: 1 },
      `this stat block cannot be read, so it is printed as it was typed${isSecret ? ", and only for the GM" : ""}`,
      'Write each line as "key: value", check the indents, and see that each bracket and quotation mark is closed.',
    );
    return isSecret ? forGm(fence.yaml.replace(/^/gm, "    ")) : undefined;
  }
  const ancestry: Ancestry = { seen: new Set(), missing: [], isSecret: false, budget };
  const fields = withBases(own, reading, ancestry);
  for (const name of ancestry.missing)
    report.warn(
      "missing-creature",
      placeOf(name.toLowerCase(), fence, source),
      `no note in the folder that is being built describes ${quoted(name)}, so this stat block has only what is typed here`,
      "The plugin's own bestiary is not read. Type the creature's figures in this fence, or build a folder that holds its note.",
    );
  const isMark = ([key, value]: [string, Plain]): boolean => !isKnownKey(key) && isNearMiss(key, wordsIn(value));
  const isMarked = [...fields].some(isMark);
  const doubtful = [...own].find((entry) => isMark(entry) || (mentionsGm(entry[0]) && wordsIn(entry[1])));
  if (doubtful)
    report.warn(
      "maybe-secret",
      placeOf(doubtful[0], fence, source),
      `${quoted(doubtful[0])} looks meant for the GM only, so ${isMarked ? "this stat block" : "it"} is kept from the players`,
      'To say so, put it in a "> [!gm]" box. To let them have it, give the key another name.',
    );
  const text = `[!statblock] ${nameOf(fields)}\n\n${statblockText(new Map([...fields].filter((entry) => !isMark(entry))))}`;
  const box = text.replace(/%%.*?%%/gs, "").replace(/^/gm, "> ");
  return isMarked || ancestry.isSecret ? forGm(box) : box;
}

/** A fence of Obsidian's Fantasy Statblocks plugin becomes the Markdown of a stat block. */
export const statblocks: Plugin = {
  rewrite(reading) {
    const { source } = reading;
    if (!/statblock/i.test(source.text)) return;
    const budget = { left: MOST_INHERITED };
    source.edit(
      statblockFencesIn(source.text).flatMap((fence) => {
        const box = boxOf(fence, reading, budget);
        if (box === undefined) return [];
        const { start, lead, margin } = fence;
        // kramdown's class below a fence would no longer touch it.
        const [classes = ""] = /^\n[ \t>]*\{:[^{}\n]*\}/.exec(source.text.slice(fence.end, fence.end + 200)) ?? [];
        const end = fence.end + classes.length;
        // Blank lines keep it apart from a quotation that it touches.
        const text = `${lead === margin ? "\n" : ""}${mentionsGm(classes) ? forGm(box) : box}\n`.replaceAll(
          "\n",
          `\n${margin}`,
        );
        return editsOf(lead + text, { start, end }, source);
      }),
    );
    checkGrownText(source);
  },
};
