import type { Scope } from "../../character/scope.ts";
import { listed } from "../../diagnostics/words.ts";
import { isPicked, NONE, type Picked, type Value } from "../../formula/value.ts";
import { findOption } from "../../ruleset/choices.ts";
import { BOX, KNOWN, type Slot } from "../../ruleset/known-names.ts";
import { byWorth, share } from "./chance.ts";
import type { Draft } from "./draft.ts";
import { buy, costOf, giftsOf, kindsOf, tidyWeight, type Ware, waresFor, writeGear } from "./gear.ts";
import { refusal, type Trial, trialOf } from "./legal.ts";
import { append, hasName, itemsOf } from "./lists.ts";
import { copperIn, openPurse, type Purse, writeChange } from "./purse.ts";
import { given, numberIn, textIn, wordsIn } from "./steering.ts";
import { STEERING } from "./steering-names.ts";

type Use = "main" | "missile" | "spare";

/** The list that each weapon is chosen from, and the share of the purse that it may take, to leave some for armour. */
const USES: Record<Use, { readonly list: string; readonly share?: string }> = {
  main: { list: STEERING.mainWeapons, share: STEERING.mainShare },
  spare: { list: STEERING.spareWeapons, share: STEERING.spareShare },
  missile: { list: STEERING.missileWeapons },
};
const PLUSES: Record<Slot, { readonly wanted: string; readonly input: string }> = {
  weapon: { wanted: STEERING.weaponPlus, input: KNOWN.weaponMagic },
  armour: { wanted: STEERING.armourPlus, input: KNOWN.armourMagic },
  shield: { wanted: STEERING.shieldPlus, input: KNOWN.shieldMagic },
};

function shareIn({ scope }: Draft, name: string | undefined): number {
  return (name === undefined ? undefined : numberIn(scope, name)) ?? 1;
}

function rowName(box: string, row: number): string {
  return row === 0 ? box : `${box}_${row + 1}`;
}

function optionsNamed(draft: Draft, choice: Slot, names: readonly string[]): Picked[] {
  const all = draft.ruleset.choices.get(choice);
  return [...new Set(names.flatMap((name) => (all && findOption(all, name)) ?? []))];
}

function weaponsFor(draft: Draft, use: Use): Picked[] {
  return optionsNamed(
    draft,
    "weapon",
    draft.classScopes.flatMap((scope) => wordsIn(scope, USES[use].list)),
  );
}

function carried(draft: Draft): (Picked | undefined)[] {
  const rows = (draft.ruleset.sheet?.fields ?? []).filter(({ box }) => box === "weapon");
  return rows.map(({ name }) => (draft.text(name) ? optionsNamed(draft, "weapon", [draft.text(name)])[0] : undefined));
}

/** One character's visit to the market. */
class Market {
  readonly bought: Ware[] = [];
  readonly #draft: Draft;
  readonly #purse: Purse;
  readonly #scope: Scope;
  readonly #breaks: Trial;

  constructor(draft: Draft, purse: Purse) {
    this.#draft = draft;
    this.#purse = purse;
    this.#scope = draft.classScopes[0] ?? draft.scope;
    this.#breaks = trialOf(draft, ["armour", "shield", "weapon"]);
  }

  /** The character with this one thing and no other arms. */
  holding(slot: Slot, option: Value): Scope {
    return given(this.#scope, { armour: NONE, shield: NONE, weapon: NONE, [slot]: option });
  }

  #ammunition(weapon: Picked): Ware[] {
    return waresFor(this.#draft, "ammunition", [weapon.name]).filter(
      ({ text }) => !this.bought.some((ware) => ware.text === text),
    );
  }

  #price(slot: Slot, option: Picked): number {
    // The class that pays most for a thing is the one that has to fit into it.
    const prices = this.holding(slot, option).everyTrack.map((scope) => copperIn(scope, STEERING.armsCost) ?? 0);
    return Math.max(...prices) + (slot === "weapon" ? costOf(this.#ammunition(option)) : 0);
  }

  /** What was asked for by name is had even if the purse falls short. */
  pay(slot: Slot, option: Picked): void {
    const ammunition = slot === "weapon" ? this.#ammunition(option) : [];
    this.#purse.copper -= this.#price(slot, option);
    this.#purse.load += numberIn(this.holding(slot, option), STEERING.armsWeight) ?? 0;
    this.#purse.load += ammunition.reduce((total, { weight = 0 }) => total + weight, 0);
    this.bought.push(...ammunition);
  }

  /** A weapon in a later row is not held with the shield or the other hand's weapon. */
  mayUse(weapon: Picked, row: number): boolean {
    return row === 0
      ? this.#breaks({ weapon }).length === 0
      : given(this.#draft.scope, { weapon }).read(KNOWN.weaponAllowed) !== false;
  }

  buyWeapon(use: Use, row: number, from = weaponsFor(this.#draft, use)): boolean {
    const draft = this.#draft;
    const name = rowName("weapon", row);
    if (!draft.field(name) || draft.isFixed(name) || draft.text(name)) return false;
    const roller = draft.diceFor(`${use} weapon`);
    const held = carried(draft);
    const needsFreeHand = row === 0 && isPicked(draft.scope.read("shield"));
    const liked = byWorth(from, (_, at) => (share(roller) + 0.2) / (at + 2)).filter(
      (weapon) =>
        !held.includes(weapon) && !(needsFreeHand && this.holding("weapon", weapon).read(KNOWN.isTwoHanded) === true),
    );
    const within =
      (most: number) =>
      (each: Picked): boolean =>
        this.#price("weapon", each) <= Math.max(0, most) && this.mayUse(each, row);
    const weapon =
      liked.find(within(this.#purse.copper * shareIn(draft, USES[use].share))) ??
      liked.toSorted((a, b) => this.#price("weapon", a) - this.#price("weapon", b)).find(within(this.#purse.copper));
    if (!weapon) return false;
    this.pay("weapon", weapon);
    draft.put(name, weapon.name);
    return true;
  }

  /** The best that can be had for all but `reserve`, and of equals the cheapest. */
  buyProtection(slot: "armour" | "shield", reserve: number): void {
    const draft = this.#draft;
    if (draft.isFixed(slot) || draft.text(slot)) return;
    const worthOf = (option: Value): number => numberIn(this.holding(slot, option), STEERING.armourWorth) ?? 0;
    const bare = worthOf(NONE);
    const affordable = draft.scope
      .options(slot)
      .filter((option) => this.#price(slot, option) <= this.#purse.copper - reserve);
    const cheapestFirst = affordable.toSorted((a, b) => this.#price(slot, a) - this.#price(slot, b));
    const best = byWorth(cheapestFirst, (option) => (worthOf(option) === 0 ? 0 : worthOf(option) - bare)).find(
      (option) => this.#breaks({ [slot]: option }).length === 0,
    );
    if (!best) return;
    this.pay(slot, best);
    draft.put(slot, best.name);
  }
}

function payForWhatWasAsked(draft: Draft, market: Market): void {
  for (const slot of ["armour", "shield"] as const) {
    const option = draft.scope.read(slot);
    if (isPicked(option)) market.pay(slot, option);
  }
  for (const [row, weapon] of carried(draft).entries()) {
    if (!weapon) continue;
    market.pay("weapon", weapon);
    const unmet = row > 0 && !market.mayUse(weapon, row) ? trialOf(draft, ["weapon"])({ weapon }) : [];
    if (unmet.length > 0)
      throw refusal("no legal character has what was set", unmet, "Set another weapon, or another class.");
  }
}

function describeArms(draft: Draft, market: Market): void {
  for (const slot of ["weapon", "armour", "shield"] as const) {
    const plus = isPicked(draft.scope.read(slot)) ? numberIn(draft.scope, PLUSES[slot].wanted) : 0;
    if (plus) draft.put(PLUSES[slot].input, plus);
  }
  for (const [row, weapon] of carried(draft).entries()) {
    if (!weapon || !draft.field(rowName(BOX.weaponNotes, row))) continue;
    const range = textIn(market.holding("weapon", weapon), STEERING.weaponNote);
    const note = [range, waresFor(draft, "ammunition", [weapon.name])[0]?.text].filter(Boolean).join("; ");
    if (note) draft.put(rowName(BOX.weaponNotes, row), note);
  }
}

/** Buys arms and gear, the most needed first, and writes the change. */
export function buyOutfit(draft: Draft): void {
  const kinds = kindsOf(draft);
  const [tools = [], basics = [], extras = []] = ["tool", "basic", "extra"].map((need) => waresFor(draft, need, kinds));
  const needed = tools.length > 0 ? costOf(tools) + (copperIn(draft.scope, STEERING.leastGold) ?? 0) : 0;
  const purse = openPurse(draft, needed);
  const market = new Market(draft, purse);
  const nextRow = (): number => carried(draft).findIndex((weapon, row) => row > 0 && !weapon);
  payForWhatWasAsked(draft, market);
  const gear = [...giftsOf(draft), ...buy(purse, tools)];
  // A class that may use nothing on its lists takes whatever it can.
  if (!market.buyWeapon("main", 0)) market.buyWeapon("main", 0, [...draft.scope.options("weapon")]);
  market.buyWeapon("spare", nextRow());
  market.buyProtection("armour", Math.min(costOf(basics), purse.copper * shareIn(draft, STEERING.basicsShare)));
  gear.push(...buy(purse, basics));
  if (draft.scope.read(KNOWN.isTwoHanded) !== true) market.buyProtection("shield", 0);
  market.buyWeapon("missile", nextRow());
  if (carried(draft).filter(Boolean).length < 2)
    market.buyWeapon("spare", nextRow(), [...draft.scope.options("weapon")]);
  gear.push(...market.bought, ...buy(purse, extras, numberIn(draft.scope, STEERING.loadLimit)));
  describeArms(draft, market);
  writeGear(draft, gear);
  writeChange(draft, purse);
  const loadBox = [BOX.load, BOX.weightCarried].find((name) => draft.field(name));
  if (loadBox && draft.ruleset.values.has(STEERING.itemWeight)) draft.put(loadBox, Math.ceil(tidyWeight(purse.load)));
}

/** Fills weapon proficiencies, where the sheet has them: the weapons carried first. */
export function trainWeapons(draft: Draft, before?: Scope): void {
  const slots = numberIn(draft.scope, STEERING.weaponSlots);
  if (slots === undefined || !draft.field(BOX.weaponProficiencies)) return;
  const weapons = carried(draft);
  const liked = (["main", "missile", "spare"] as const).flatMap((use) => weaponsFor(draft, use));
  const held = itemsOf(draft.text(BOX.weaponProficiencies));
  const had = Math.max(held.length, (before && numberIn(before, STEERING.weaponSlots)) ?? 0);
  const fresh = [
    ...new Set([...weapons.filter((weapon) => weapon !== undefined), ...liked, ...draft.scope.options("weapon")]),
  ]
    .filter(
      (weapon) =>
        !optionsNamed(draft, "weapon", held).includes(weapon) &&
        given(draft.scope, { weapon }).read(KNOWN.weaponAllowed) === true,
    )
    .slice(0, draft.isFixed(BOX.weaponProficiencies) ? 0 : Math.max(0, slots - had))
    .map(({ name }) => name);
  append(draft, BOX.weaponProficiencies, fresh);
  if (fresh.length > 0) draft.changes.push(`Now proficient with: ${listed(fresh)}.`);
  const trained = optionsNamed(draft, "weapon", [...held, ...fresh]);
  for (const [row, weapon] of weapons.entries()) {
    const tick = rowName(BOX.isUnproficient, row);
    if (weapon && !before && !trained.includes(weapon)) draft.put(tick, "yes");
    else if (weapon && draft.text(tick) && hasName(fresh, weapon.name)) draft.put(tick, "");
  }
  if (!before) draft.put(BOX.unproficientPenalty, numberIn(draft.scope, STEERING.unproficientPenalty) ?? 0);
}
