import { readGiven } from "../analysis/given.ts";
import { Scope } from "../character/scope.ts";
import { assignmentsFrom } from "../cli/question.ts";
import { openProject, type Project } from "../project/open.ts";
import { messagesIn, orThrow } from "./error.ts";
import type { Campaign, Settings, Source } from "./types.ts";

const projects = new WeakMap<Campaign, Project>();

/** Reads and checks a source once, so that many calls can share the work. */
export function load(source: string): Campaign {
  return orThrow((report) => {
    const project = openProject(source, report);
    if (!project) return undefined;
    const { game, rules } = project.ruleset.selection;
    const campaign = {
      name: project.source.name,
      game: game?.id ?? null,
      rules: rules.map(({ id }) => id),
      warnings: messagesIn(report),
    };
    projects.set(campaign, project);
    return campaign;
  });
}

export function loaded(source: Source): { campaign: Campaign; project: Project } {
  const campaign = typeof source === "string" ? load(source) : source;
  const project = projects.get(campaign);
  if (!project) throw new TypeError("Expected a source's name or path, or a campaign that load() gave.");
  return { campaign, project };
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
