import { playersRuleset } from "../../engine/analysis/players/ruleset.ts";
import type { CampaignMark } from "../../engine/character/json.ts";
import { remembered } from "../../engine/ruleset/remembered.ts";
import type { Rules } from "../../load/open.ts";
import { fingerprintOf } from "./form/fingerprint.ts";

const fingerprints = remembered<string>();

/** What a sheet or a character's JSON holds to say which rules it was made under. */
export function markOf({ source, ruleset }: Rules): Required<CampaignMark> {
  const title = source.kind === "campaign" ? source.campaign.presentation.title : "";
  const fingerprint = fingerprints(ruleset, title, () =>
    fingerprintOf(title, playersRuleset(ruleset.whole ?? ruleset)),
  );
  return { name: source.name, fingerprint };
}
