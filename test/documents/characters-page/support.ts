import { inflateSync } from "node:zlib";
import { Report } from "../../../src/diagnostics/report.ts";
import { charactersPage } from "../../../src/documents/characters-page/make.ts";
import { DEFAULT_LOOK } from "../../../src/documents/shared/look.ts";
import { openRules } from "../../../src/load/open.ts";
import { orThrow } from "../../support/campaign.ts";

export const rulesOf = (source) => orThrow((report) => openRules(source, report));

export function pageOf(source, browser, report = new Report()) {
  return charactersPage(rulesOf(source), { look: DEFAULT_LOOK, browser }, report);
}

/** The files inside a page, by name. */
export function blocksOf(html) {
  const found = [...html.matchAll(/id="block-([^"]+)"[^>]*>([^<]*)</g)];
  return Object.fromEntries(found.map(([, name, data]) => [name, inflateSync(Buffer.from(data, "base64"))]));
}
