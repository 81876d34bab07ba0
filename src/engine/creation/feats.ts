import type { Scope } from "../character/scope.ts";
import { valueName } from "../formula/names.ts";
import { BOX, KNOWN } from "../ruleset/known-names.ts";
import { byWorth, share } from "./chance.ts";
import type { Draft } from "./draft.ts";
import { append, hasName, itemsOf } from "./lists.ts";
import {
  cellNumber,
  cellText,
  cellWords,
  given,
  numberIn,
  rowsOf,
  type TableRow,
  textIn,
  wordsIn,
} from "./steering.ts";
import { STEERING, TABLE } from "./steering-names.ts";

/** A cell such as `str 13; bab 4`. */
function amountsIn(row: TableRow, column: string): [string, number][] {
  return cellWords(row, column).map((item) => {
    const [, name = item, amount] = /^(.*\S)\s+([-+]?\d+)$/.exec(item) ?? [];
    return [valueName(name), Number(amount ?? 1)];
  });
}

function takeFeat(draft: Draft, track: Scope, isBonus: boolean): void {
  const rows = rowsOf(draft.ruleset, TABLE.feats);
  const weapon = textIn(track, "weapon");
  const taken = itemsOf(draft.text(BOX.featsTaken));
  const held = [...taken, ...wordsIn(track, STEERING.featsGiven)].map((text) => `${valueName(text)}_`);
  const holds = (feat: string): boolean => held.some((text) => text.startsWith(`${valueName(feat)}_`));
  const holdsWithWeapon = (feat: string): boolean =>
    held.some((text) => text.startsWith(`${valueName(feat)}_`) && text.includes(`_${valueName(weapon ?? "")}_`));
  const waived = isBonus && track.read(STEERING.bonusWaives) === true;
  const isMet = (row: TableRow): boolean =>
    cellWords(row, "needs").every(row.with_weapon?.value === true ? holdsWithWeapon : holds) &&
    amountsIn(row, "least").every(([name, least]) => (numberIn(track, name) ?? 0) >= least);
  const isOpen = (row: TableRow): boolean =>
    !holds(cellText(row, "feat")) &&
    (row.with_weapon?.value !== true || (weapon !== undefined && track.read(KNOWN.weaponAllowed) === true)) &&
    (!isBonus || given(track, { [STEERING.feat]: cellText(row, "feat") }).read(STEERING.featIsBonus) === true);
  const roller = draft.diceFor(`feat ${taken.length}`);
  const kit = textIn(track, STEERING.kit) ?? "";
  const wanted = byWorth(rows, (row) => {
    const suits = cellWords(row, "for").length === 0 || hasName(cellWords(row, "for"), kit);
    return (cellNumber(row, "worth") ?? 0) * (1 + share(roller)) * (suits ? 1 : 0.01);
  });
  const row = wanted.find((each) => isMet(each) && isOpen(each)) ?? (waived ? wanted.find(isOpen) : undefined);
  if (!row) {
    append(draft, BOX.featsTaken, ["(one more of your choice)"]);
    draft.changes.push("A new feat is yours to choose.");
    return;
  }
  const adds = amountsIn(row, "adds");
  const remarks = [
    row.with_weapon?.value === true && weapon,
    adds.some(([name]) => draft.isFixed(name)) ? "not counted" : cellText(row, "note"),
    !isMet(row) && "a bonus feat, which needs no prerequisites",
  ].filter(Boolean);
  const text = cellText(row, "feat") + (remarks.length > 0 ? ` (${remarks.join(": ")})` : "");
  append(draft, BOX.featsTaken, [text]);
  draft.changes.push(`New feat: ${text}.`);
  for (const [name, amount] of adds) draft.put(name, (numberIn(draft.scope, name) ?? 0) + amount);
}

/** Takes the feats that have been earned since `before`, the bonus feats of the class at place `at` first. */
export function takeFeats(draft: Draft, at: number, before: Scope | undefined): void {
  if (!draft.field(BOX.featsTaken) || draft.isFixed(BOX.featsTaken)) return;
  const earned = (name: string): number =>
    (numberIn(draft.scope, name) ?? 0) - ((before && numberIn(before, name)) ?? 0);
  const due = (numberIn(draft.scope, STEERING.feats) ?? 0) + (numberIn(draft.scope, STEERING.bonusFeats) ?? 0);
  for (const [name, isBonus] of [
    [STEERING.bonusFeats, true],
    [STEERING.feats, false],
  ] as const) {
    for (let left = earned(name); left > 0 && itemsOf(draft.text(BOX.featsTaken)).length < due; left--)
      takeFeat(draft, draft.scope.everyTrack[at] ?? draft.scope, isBonus);
  }
}
