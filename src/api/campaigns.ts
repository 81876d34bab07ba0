import type { Report } from "../diagnostics/report.ts";
import { bookOf } from "../documents/booklet/book.ts";
import { readGiven } from "../engine/analysis/given.ts";
import { Scope } from "../engine/character/scope.ts";
import { openProject, type Project } from "../load/open.ts";
import { assignmentsFrom } from "../operations/question.ts";
import { messagesIn, orThrow } from "./error.ts";
import type { Campaign, Settings, Source } from "./types.ts";

/** Here the campaign's warnings leave out those about its book, which a build finds for itself. */
interface Loaded {
  readonly campaign: Campaign;
  readonly project: Project;
}

const loadedAs = new WeakMap<Campaign, Loaded>();

function open(source: string, report: Report): Loaded | undefined {
  const project = openProject(source, report);
  if (!project) return undefined;
  const { game, rules } = project.ruleset.selection;
  const campaign = {
    name: project.source.name,
    game: game?.id ?? null,
    rules: rules.map(({ id }) => id),
    warnings: messagesIn(report),
  };
  return { campaign, project };
}

/** Reads and checks a source once, so that many calls can share the work. */
export function load(source: string): Campaign {
  return orThrow((report) => {
    const opened = open(source, report);
    if (!opened) return undefined;
    report.attempt(() => bookOf(opened.project, report));
    const campaign = { ...opened.campaign, warnings: messagesIn(report) };
    loadedAs.set(campaign, opened);
    return campaign;
  });
}

export function loaded(source: Source): Loaded {
  const found = typeof source === "string" ? orThrow((report) => open(source, report)) : loadedAs.get(source);
  if (!found) throw new TypeError("Expected a source's name or path, or a campaign that load() gave.");
  return found;
}

export function asTyped(set: Settings = {}): string[] {
  return Object.entries(set).map(([name, value]) => `${name}=${value}`);
}

export function scopeOf(source: Source, set?: Settings): Scope {
  const { ruleset } = loaded(source).project;
  return Scope.assuming(
    ruleset,
    orThrow((report) => readGiven(ruleset, assignmentsFrom(asTyped(set)), report)),
  );
}
