import { describePlace } from "../../../diagnostics/place.ts";
import type { Report } from "../../../diagnostics/report.ts";
import { didYouMean, quoted, someOf } from "../../../diagnostics/words.ts";
import { valueName } from "../../formula/names.ts";
import { reportDuplicate } from "../precedence.ts";
import { describeRule, overrides, type Rule } from "../rule.ts";
import type { Contribution, Ruleset } from "../ruleset.ts";
import type { Written } from "../written.ts";
import { type BoxDefinition, type PanelDefinition, ROW } from "./definition.ts";

export interface Box extends BoxDefinition {
  readonly rule: Rule;
}

/** A panel with what the rules have done to it. */
export interface ArrangedPanel extends Omit<PanelDefinition, "page" | "column" | "boxes"> {
  readonly rule: Rule;
  page?: number;
  column?: PanelDefinition["column"];
  boxes: Box[];
}

type Parts = Pick<Ruleset, "contributions" | "values">;

const by = (rule: Rule, boxes: readonly BoxDefinition[]): Box[] => boxes.map((box) => ({ ...box, rule }));

function isNamed(panel: ArrangedPanel, box: Box, name: string): boolean {
  return name === box.name || name === `${panel.id}.${box.name}`;
}

/** The names of a panel's boxes, with `<row>` filled in. */
function namesOn({ rows, boxes }: ArrangedPanel): string[] {
  return boxes.flatMap(({ name }) =>
    rows?.kind === "named" ? [name, ...rows.names.map((row) => name.replaceAll(ROW, row))] : name,
  );
}

function reportUnknown(what: string, { text, place }: Written, known: readonly string[], report: Report): void {
  const names = [...new Set(known)];
  const hint = `The sheet has ${someOf(
    names.filter((name) => !name.includes(".")),
    60,
  )}.`;
  report.error("unknown-box", place, `the sheet has no ${what} ${quoted(text)}${didYouMean(text, names)}`, hint);
}

function boxNames(panels: readonly ArrangedPanel[]): string[] {
  return panels.flatMap(({ id, boxes }) => boxes.flatMap(({ name }) => [name, `${id}.${name}`]));
}

function findPanel(panels: readonly ArrangedPanel[], name: Written, report: Report): ArrangedPanel | undefined {
  const ids = panels.map(({ id }) => id);
  if (!ids.includes(name.text)) reportUnknown("panel", name, ids, report);
  return panels[ids.indexOf(name.text)];
}

/** Each item that names another goes straight after it; those that name the same one keep their order. */
function ordered<T>(items: readonly T[], leaderOf: (item: T) => T | undefined): T[] {
  const leaders = new Map(items.map((item) => [item, leaderOf(item)]));
  const placed = new Set<T>();
  const place = (item: T): void => {
    if (placed.has(item)) return;
    placed.add(item);
    for (const follower of items) if (leaders.get(follower) === item) place(follower);
  };
  // The second pass takes in any that follow one another in a ring.
  for (const item of [...items.filter((each) => !leaders.get(each)), ...items]) place(item);
  return [...placed];
}

function collectPanels(contributions: readonly Contribution[], report: Report): ArrangedPanel[] {
  const panels: ArrangedPanel[] = [];
  for (const { rule, sheet } of contributions) {
    for (const panel of sheet.panels) {
      const twin = panels.find(({ id }) => id === panel.id);
      const hint = "To put boxes in that panel, list them under add. Otherwise choose another name.";
      if (twin) reportDuplicate(`the panel ${quoted(panel.id)}`, twin, { rule, place: panel.place }, hint, report);
      else panels.push({ ...panel, rule, boxes: by(rule, panel.boxes) });
    }
  }
  const home = panels.find(({ gathers }) => gathers === "inputs");
  const leaders = new Map(
    panels.map((panel) => {
      const unplaced = panel.page === undefined && panel !== home;
      return [panel, panel.after ? findPanel(panels, panel.after, report) : unplaced ? home : undefined];
    }),
  );
  const result = ordered(panels, (panel) => leaders.get(panel));
  for (const panel of result) {
    panel.page ??= leaders.get(panel)?.page;
    panel.column ??= leaders.get(panel)?.column;
  }
  return result;
}

function replaceBoxes(panels: readonly ArrangedPanel[], contributions: readonly Contribution[], report: Report): void {
  const all = contributions.flatMap(({ rule, sheet }) => sheet.replacements.map((each) => ({ ...each, rule })));
  const used = new Set<object>();
  const expand = (panel: ArrangedPanel, box: Box, within: readonly object[]): Box[] => {
    const rivals = all.filter((each) => isNamed(panel, box, each.target.text) && !within.includes(each));
    for (const rival of rivals) used.add(rival);
    const [winner, loser] = rivals.filter(({ rule }) => !rivals.some((other) => overrides(other.rule, rule)));
    if (!winner) return [box];
    if (loser) {
      report.error(
        "conflict",
        loser.target.place,
        `the box ${quoted(box.name)} is replaced here, and by ${describeRule(winner.rule)} at ${describePlace(winner.target.place)}`,
        `Drop one, or say which wins: overrides: [${winner.rule.id}]`,
      );
    }
    // A box that comes back in its own place keeps the settings that are not given anew.
    const given = (each: Box): object => Object.fromEntries(Object.entries(each).filter(([, v]) => v !== undefined));
    return by(winner.rule, winner.boxes)
      .map((each) => (each.name === box.name ? { ...box, ...given(each) } : each))
      .flatMap((each) => expand(panel, each, [...within, ...rivals]));
  };
  const known = boxNames(panels);
  for (const panel of panels) panel.boxes = panel.boxes.flatMap((box) => expand(panel, box, []));
  for (const { target } of all.filter((each) => !used.has(each))) reportUnknown("box", target, known, report);
}

/** A box that a second file asks for moves to where that file puts it. */
function dropMoved(panels: readonly ArrangedPanel[], contributions: readonly Contribution[]): void {
  const rank = ({ rule }: Box): number => contributions.findIndex((each) => each.rule === rule);
  const loose = panels.flatMap(({ rows, boxes }) => (rows ? [] : boxes));
  for (const panel of panels) {
    const rivals = panel.rows ? panel.boxes : loose;
    panel.boxes = panel.boxes.filter((box) => !rivals.some((it) => it.name === box.name && rank(it) > rank(box)));
  }
}

/** The house rules' inputs that no box holds yet. One for each option of a choice joins the panel of those options. */
function gatherInputs(panels: readonly ArrangedPanel[], home: ArrangedPanel, { contributions, values }: Parts): void {
  const taken = new Set(panels.flatMap(namesOn));
  for (const { rule, sheet, ...defined } of contributions) {
    if (rule.layer === "game") continue;
    const choices = defined.choices.filter(({ replace }) => !replace).map(({ input }) => input);
    for (const { name, place } of [...choices, ...defined.values.filter(({ kind }) => kind === "input")]) {
      const value = values.get(name);
      if (!value || value.secret || taken.has(name) || !["input", "per"].includes(value.kind)) continue;
      taken.add(name);
      const { per } = value;
      const table = panels.find(({ rows }) => rows?.kind === "axis" && valueName(rows.axis.name.text) === per?.choice);
      (table ?? home).boxes.push({ name, place, rule });
    }
  }
}

/** The panels in order, after every rule's additions, replacements and hiding. */
export function arrangePanels(parts: Parts, report: Report): { panels: ArrangedPanel[]; hidden: Set<string> } {
  const { contributions, values } = parts;
  const panels = collectPanels(contributions, report);
  const home = panels.find(({ gathers }) => gathers === "inputs") ?? (panels.at(-1) as ArrangedPanel);
  for (const { rule, sheet } of contributions)
    for (const { panel, boxes } of sheet.additions)
      (panel ? findPanel(panels, panel, report) : home)?.boxes.push(...by(rule, boxes));
  const known = boxNames(panels);
  replaceBoxes(panels, contributions, report);
  dropMoved(panels, contributions);
  gatherInputs(panels, home, parts);
  known.push(...boxNames(panels), ...panels.flatMap(namesOn), ...panels.map(({ id }) => id));

  for (const panel of panels) {
    panel.boxes = ordered(panel.boxes, ({ after }) => {
      const leader = after && panel.boxes.find((box) => isNamed(panel, box, after.text));
      // A box that another rule has replaced or moved is no slip.
      if (after && !leader && !known.includes(after.text)) reportUnknown("box", after, boxNames([panel]), report);
      return leader;
    });
  }

  const hides = contributions.flatMap(({ sheet }) => sheet.hidden);
  for (const name of hides.filter(({ text }) => !known.includes(text) && !values.has(text)))
    reportUnknown("box or panel", name, known, report);
  const hidden = new Set(hides.map(({ text }) => text));
  for (const panel of panels)
    panel.boxes = panel.boxes.filter((box) => !hides.some(({ text }) => isNamed(panel, box, text)));
  return { panels: panels.filter(({ id }) => !hidden.has(id)), hidden };
}
