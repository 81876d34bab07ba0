import { inflateSync } from "node:zlib";
import { Report } from "../../../src/diagnostics/report.ts";
import { DEFAULT_LOOK } from "../../../src/documents/look.ts";
import { charactersPage } from "../../../src/project/make/web.ts";
import { openRules } from "../../../src/project/read/open.ts";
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
