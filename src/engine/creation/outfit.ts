import { isPicked } from "../formula/value.ts";
import { BOX, KNOWN, type Slot } from "../ruleset/known-names.ts";
import { carried, rowName } from "./arms.ts";
import type { Draft } from "./draft.ts";
import { buy, costOf, giftsOf, kindsOf, tidyWeight, waresFor, writeGear } from "./gear.ts";
import { refusal, trialOf } from "./legal.ts";
import { Market, shareIn } from "./market.ts";
import { copperIn, openPurse, writeChange } from "./purse.ts";
import { numberIn, textIn } from "./steering.ts";
import { STEERING } from "./steering-names.ts";

const PLUSES: Record<Slot, { readonly wanted: string; readonly input: string }> = {
  weapon: { wanted: STEERING.weaponPlus, input: KNOWN.weaponMagic },
  armour: { wanted: STEERING.armourPlus, input: KNOWN.armourMagic },
  shield: { wanted: STEERING.shieldPlus, input: KNOWN.shieldMagic },
};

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
