import { fieldText } from "../../character/entries.ts";
import { Scope } from "../../character/scope.ts";
import { quietly } from "../../diagnostics/report.ts";
import { counted } from "../../diagnostics/words.ts";
import { Fraction } from "../../dice/fraction.ts";
import { evaluate } from "../../formula/evaluate.ts";
import { parseFormula } from "../../formula/parse.ts";
import { show } from "../../formula/show.ts";
import { type Formula, namesIn } from "../../formula/syntax.ts";
import { isList, isNumeric, isUnknown, type Picked, toNumber, type Value } from "../../formula/value.ts";
import { reachedFrom } from "../../ruleset/dependencies.ts";
import { KNOWN, ODDNESS } from "../../ruleset/known-names.ts";
import { type Choice, CLASS, LEVEL, type Ruleset } from "../../ruleset/ruleset.ts";
import { changedNames } from "./values.ts";
import { type Difference, fromTo, inBoth } from "./version.ts";

/** The level at which a roll's mean is told, when it differs there. */
const TYPICAL_LEVEL = 5;
const TOP_LEVEL = 20;
const OTHER_SCORES = [16, 6];
/** What a player knows a class by, whether or not the sheet has a box for it. */
const CLASS_FACTS = [KNOWN.hitDie, KNOWN.maxLevel, KNOWN.xpBonus];

/** Something on a character's sheet. */
interface Measure {
  readonly label: string;
  readonly uses: ReadonlySet<string>;
  readonly isMean: boolean;
  readonly read: (scope: Scope) => Value;
  readonly text: (value: Value) => string;
}

/** A character to try it on. `kind` names what sets it apart from the others of its group. */
interface Probe {
  readonly settings: ReadonlyMap<string, Value>;
  readonly words: string;
  readonly kind: string;
  /** Its class, under the older and the newer rules. */
  readonly scopes: readonly Scope[];
}

function lowered(label: string): string {
  return /^\p{Lu}\p{Ll}/u.test(label) ? label.charAt(0).toLowerCase() + label.slice(1) : label;
}

function measuresOf(ruleset: Ruleset): Map<string, Measure> {
  const { values, sheet } = ruleset;
  const measure = (label: string, formula: Formula, text: Measure["text"], isMean = false): Measure => ({
    label,
    isMean,
    text,
    uses: reachedFrom(values, namesIn(formula)),
    read: (scope) => quietly(() => evaluate(formula, scope)) ?? "",
  });
  const measures = new Map<string, Measure>();
  for (const named of CLASS_FACTS.flatMap((name) => values.get(name) ?? []).filter(({ secret }) => !secret)) {
    measures.set(
      named.name,
      measure(lowered(named.label), parseFormula(named.name), (value) =>
        fieldText({ kind: "text", format: named.format ?? "plain" }, value),
      ),
    );
  }
  for (const field of sheet?.fields ?? []) {
    const { name, label, meaning } = field;
    if (meaning.role === "formula")
      measures.set(
        name,
        measure(lowered(label.replace(/ \(row 1\)$/, "")), meaning.formula, (value) =>
          fieldText({ ...field, kind: "text" }, value),
        ),
      );
    else if (values.get(name)?.kind === "roll") {
      const text = (value: Value): string => (isNumeric(value) ? Fraction.of(value).toFixed(1) : "");
      measures.set(
        name,
        measure(`mean ${lowered(values.get(name)?.label ?? label)}`, parseFormula(`mean(${name})`), text, true),
      );
    }
  }
  return measures;
}

/** An option as a player says it: a list's "Axe, battle" is a battle axe. A name that no list gives may be a proper one. */
function spoken({ name }: Picked, { table }: Choice): string {
  const isListed = table?.rows.some((row) => row[0]?.text === name);
  return isListed ? name.split(/,\s+/).reverse().map(lowered).join(" ") : name;
}

/** The plainest example first: the least odd by the rules' own measure, and then with a name that needs no qualifying. */
function plainestFirst(ruleset: Ruleset, { name, options }: Choice): Picked[] {
  const scope = Scope.assuming(ruleset);
  const oddness = (option: Picked): number => {
    const value = quietly(() => scope.with(new Map([[name, option]])).read(ODDNESS + name));
    return typeof value === "number" ? value : 0;
  };
  return options
    .map((option) => ({ option, odd: oddness(option), qualified: Number(option.name.includes(",")) }))
    .sort((a, b) => a.odd - b.odd || a.qualified - b.qualified)
    .map(({ option }) => option);
}

interface Group {
  /** The value that its characters vary. A measure that does not use it need not be tried. */
  readonly needs?: string;
  readonly probes: readonly Probe[];
}

/** Groups of characters, the plainest first: by level, with other scores, then with each piece of gear or other choice. */
function probesOf(before: Ruleset, after: Ruleset, className: string): Group[] {
  const scopes = [before, after].map((ruleset) => Scope.assuming(ruleset, new Map([[CLASS, className]])));
  const probe = (settings: [string, Value][], words: string, kind: string): Probe => ({
    settings: new Map(settings),
    words,
    kind,
    scopes,
  });
  const top = Math.min(
    TOP_LEVEL,
    ...scopes
      .map((scope) => scope.read(KNOWN.maxLevel))
      .filter(isNumeric)
      .map(toNumber),
  );
  const levels = (scores: [string, Value][], words: string): Probe[] =>
    Array.from({ length: top }, (_, at) => probe([...scores, [LEVEL, at + 1]], `${words} at level ${at + 1}`, "level"));
  const abilities = [scopes[1]?.read(KNOWN.abilityNames) ?? []].find(isList)?.map(show) ?? [];
  const onSheet = new Set(after.sheet?.fields.map(({ name }) => name));
  const choices = inBoth(before.choices, after.choices).filter(([name]) => name !== CLASS && onSheet.has(name));
  return [
    { probes: levels([], "") },
    ...OTHER_SCORES.flatMap((score) =>
      abilities.map((name) => ({
        needs: name,
        probes: levels([[name, score]], ` with ${after.values.get(name)?.label} ${score}`),
      })),
    ),
    ...choices.map(([name, old, now]) => ({
      needs: name,
      probes: plainestFirst(after, now)
        .filter(({ keys }) => old.byKey.has(keys[0] ?? ""))
        .map((option) => probe([[name, option.name]], ` with ${spoken(option, now)}`, name.replaceAll("_", " "))),
    })),
  ];
}

function listChange(before: readonly Value[], after: readonly Value[]): string {
  const only = (these: readonly Value[], those: readonly Value[]): string =>
    these
      .map(show)
      .filter((item) => !those.map(show).includes(item))
      .join(", ");
  const [gained, lost] = [only(after, before), only(before, after)];
  return [gained && `gains ${gained}`, lost && `loses ${lost}`].filter(Boolean).join(" and ");
}

function changeAt(old: Measure, now: Measure, { scopes, settings }: Probe): string {
  const [was, is] = [old, now].map(({ read }, at) => read((scopes[at] as Scope).with(settings))) as [Value, Value];
  if (isUnknown(was) || isUnknown(is) || old.text(was) === now.text(is)) return "";
  const change =
    isList(was) && isList(is) && !was.some(isNumeric) ? listChange(was, is) : fromTo(old.text(was), now.text(is));
  return change.replace(/\b1(?=d\d)/g, "");
}

/** One measure's change, told for the plainest characters that it touches. */
function effectOn(old: Measure, now: Measure, groups: readonly Group[]): string | undefined {
  const atTypicalLevel = ({ settings }: Probe): boolean => (settings.get(LEVEL) ?? TYPICAL_LEVEL) === TYPICAL_LEVEL;
  for (const group of groups.filter(({ needs }) => !needs || old.uses.has(needs) || now.uses.has(needs))) {
    // Exact means are slow, so they are tried at one level, and at every level only for the plainest character.
    const probes = now.isMean && group.needs ? group.probes.filter(atTypicalLevel) : group.probes;
    const changes = probes
      .map((probe) => ({ ...probe, change: changeAt(old, now, probe) }))
      .filter(({ change }) => change);
    const told = (now.isMean ? changes.find(atTypicalLevel) : undefined) ?? changes[0];
    if (!told) continue;
    const always =
      !now.isMean && changes.length === probes.length && changes.every(({ change }) => change === told.change);
    const words = always ? told.words.replace(/ at level \d+$/, "") : told.words;
    const more = now.isMean || words !== told.words ? 0 : changes.length - 1;
    return `${now.label}${words && `${words},`} ${told.change}${more > 0 ? ` (and ${counted(more, `other ${told.kind}`)})` : ""}`;
  }
  return undefined;
}

/** What the change does to the sheet of each class. What it does to all of them alike is told once. */
export function classDifferences(before: Ruleset, after: Ruleset): Difference[] {
  const [old, now] = [before, after].map(
    ({ choices }) => choices.get(CLASS)?.options.map(({ name }) => name) ?? [],
  ) as [string[], string[]];
  const changed = changedNames(before, after);
  const isTouched = ({ uses }: Measure): boolean => [...uses].some((name) => changed.has(name));
  const measures = inBoth(measuresOf(before), measuresOf(after)).filter(([, a, b]) => isTouched(a) || isTouched(b));
  const kept = now
    .filter((name) => old.includes(name))
    .map((subject) => {
      const groups = probesOf(before, after, subject);
      return { subject, details: [...new Set(measures.flatMap(([, a, b]) => effectOn(a, b, groups) ?? []))] };
    });
  const shared =
    kept.length > 1
      ? (kept[0]?.details ?? []).filter((effect) => kept.every(({ details }) => details.includes(effect)))
      : [];
  // Classes that fare alike share a line.
  const alike = new Map<string, { subject: string; details: string[] }>();
  for (const { subject, details: all } of kept) {
    const details = all.filter((effect) => !shared.includes(effect));
    const earlier = alike.get(details.join())?.subject;
    alike.set(details.join(), { subject: earlier ? `${earlier}, ${subject}` : subject, details });
  }
  return [
    { subject: "Every class", details: shared },
    ...alike.values(),
    ...now.filter((name) => !old.includes(name)).map((subject) => ({ subject, details: ["a new class"] })),
    ...old.filter((name) => !now.includes(name)).map((subject) => ({ subject, details: ["no longer a class"] })),
  ].filter(({ details }) => details.length > 0);
}
