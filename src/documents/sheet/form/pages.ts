import { STATE_FIELD } from "../../../engine/character/sheet-state.ts";
import type { SavedForm, SavedPage } from "../../../platform/pdf/form/read.ts";
import type { SavedField } from "../../../platform/pdf/form/saved-fields.ts";
import { PAGE_FIELD, RECORD_FIELD } from "./record.ts";

/** One character's part of a file. */
export interface Pages {
  /** By their bare names. */
  readonly fields: Map<string, string>;
  /** The pages that have its fields, from 1. */
  readonly numbers: number[];
  readonly comments: string[];
}

interface Group extends Pages {
  /** What its fields' names begin with, such as `c0.`. */
  readonly prefix: string;
  isOurs: boolean;
}

export const isHidden = (name: string): boolean =>
  name === RECORD_FIELD || name === STATE_FIELD || name.startsWith(PAGE_FIELD);

/** Where names clash, qpdf adds `+1`, `+2`… to a field's or its parent's. */
function partsOf({ name }: SavedField): [prefix: string, bare: string] {
  const plain = name.replace(/(?:\+\d+)+(?=\.|$)/g, "");
  const at = plain.lastIndexOf(".") + 1;
  return [plain.slice(0, at), plain.slice(at)];
}

/** That of most of a page's fields, since a writer may part a few from their parent. */
function prefixOf({ fields }: SavedPage): string {
  const counts = new Map<string, number>();
  for (const [prefix] of fields.map(partsOf)) counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? "";
}

const newGroup = (prefix: string): Group => ({ prefix, fields: new Map(), numbers: [], comments: [], isOurs: false });

/** Pages with the same mark, or else the same prefix, are one character's until a box comes a second time. */
function groupPages(pages: readonly SavedPage[]): Group[] {
  const groups: Group[] = [];
  const latest = new Map<string, Group>();
  for (const [at, page] of pages.entries()) {
    if (page.fields.length === 0) continue;
    const fields = new Map(page.fields.map((field) => [partsOf(field)[1], field.text]));
    const [names, prefix] = [[...fields.keys()], prefixOf(page)];
    const isOurs = page.hasBlank || names.some(isHidden);
    const key = fields.get(names.find((name) => name.startsWith(PAGE_FIELD)) ?? "") || prefix;
    let group = latest.get(key);
    // A writer that draws our pages afresh does so for all, so a page unlike the last is from another form.
    const isUnlike = pages[(group?.numbers[0] ?? 0) - 1]?.hasBlank !== page.hasBlank;
    if (group && isUnlike && group.isOurs && !isOurs) continue;
    if (!group || isUnlike || names.some((name) => group?.fields.has(name))) {
      group = newGroup(prefix);
      groups.push(group);
      latest.set(key, group);
    }
    for (const [name, text] of fields) group.fields.set(name, text);
    group.numbers.push(at + 1);
    group.isOurs ||= isOurs;
  }
  return groups;
}

/** A page that is taken out may leave its fields in the form. They are used where they can be only one character's. */
function addUnplaced(groups: Group[], { pages, unplaced, listsCopies }: SavedForm): void {
  // A character whose pages were all taken out is gone, but not one whose pages have only lost their widgets.
  const hasBarePages = groups.length === 0 || pages.some(({ hasBlank, fields }) => hasBlank && fields.length === 0);
  for (const field of unplaced) {
    const [prefix, name] = partsOf(field);
    if (hasBarePages && !groups.some((group) => group.prefix === prefix)) groups.push(newGroup(prefix));
    const [group, rival] = groups.filter((each) => each.prefix === prefix);
    if (!group || rival || group.fields.has(name) || (listsCopies && !isHidden(name))) continue;
    group.fields.set(name, field.text);
    group.isOurs ||= isHidden(name);
  }
}

/** Each character of a file, however its pages have been joined or ordered. A page with no boxes goes with the last. */
export function pagesByCharacter(form: SavedForm): Pages[] {
  const groups = groupPages(form.pages);
  addUnplaced(groups, form);
  const ours = groups.filter(({ isOurs }) => isOurs);
  const owners = new Map(ours.flatMap((group) => group.numbers.map((number) => [number, group])));
  let owner = ours[0];
  for (const [at, { comments }] of form.pages.entries()) {
    owner = owners.get(at + 1) ?? owner;
    owner?.comments.push(...comments);
  }
  return ours;
}
