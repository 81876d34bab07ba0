import { join } from "node:path";
import { nameKey } from "../engine/formula/names.ts";
import { isMarkdown, namesIn, stem } from "../platform/files/files.ts";
import { kindOfPath } from "../platform/files/observe.ts";
import { contentFolder } from "../platform/files/package-paths.ts";

function foldersWith(parent: string, file: string): string[] {
  return namesIn(join(contentFolder, parent)).filter((name) => kindOfPath(join(contentFolder, parent, name, file)));
}

export function matching(id: string, ids: readonly string[]): string | undefined {
  return ids.find((known) => nameKey(known) === nameKey(id));
}

export function shippedGameIds(): string[] {
  return foldersWith("games", "game.md");
}

export function shippedRuleIds(): string[] {
  return namesIn(join(contentFolder, "rules")).filter(isMarkdown).map(stem);
}

export function shippedCampaignIds(): string[] {
  return foldersWith("campaigns", "campaign.yaml");
}

export function shippedCampaignPath(name: string): string | undefined {
  const id = matching(name, shippedCampaignIds());
  return id && join(contentFolder, "campaigns", id, "campaign.yaml");
}
