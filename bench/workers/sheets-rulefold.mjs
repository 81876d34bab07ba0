// Pregens with a fillable file each: rolls the characters, works out their sheets, and writes 0.pdf, 1.pdf…
// No command does that, as `rulefold pregen` puts all its characters in one file. This calls what the command calls.
//
//     node bench/workers/sheets-rulefold.mjs classic 500 output/bench/sheets --prepare    once, untimed
//     node bench/workers/sheets-rulefold.mjs classic 500 output/bench/ours                timed
//     node bench/workers/sheets-pdf-lib.mjs output/bench/sheets 500 output/bench/peer drawn    timed
//
// Preparing bundles the source, and leaves the rules and the printed blank in the cache, as a user's first run does. So
// the timed run needs the same RULEFOLD_CACHE. It also writes what the peer starts from: sheet.pdf and values.json.
//
// Flat pregens in one file need no worker. Run this once untimed, then time it at two counts, and divide the file's
// size by the count:
//
//     node bin/rulefold.js pregen classic --count 1000 --seed bench --flat --out output/bench/flat.pdf
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [campaign, count, folder, flag] = process.argv.slice(2);
if (!folder || !(count > 0)) throw new Error("Expected a campaign, a count and a folder.");
const isPreparing = flag === "--prepare";
const bundled = new URL("../dist/", import.meta.url);

const ENTRY = `
  export { Report } from "./diagnostics/report.ts";
  export { readForm } from "./pdf/form/read.ts";
  export { makeParty } from "./procedures/pregen/index.ts";
  export { characterRules } from "./project/characters/campaign.ts";
  export { fillSheets } from "./project/forms/fill.ts";
  export { sheetKit } from "./project/make/sheet.ts";`;

if (isPreparing) {
  rmSync(bundled, { recursive: true, force: true });
  await (await import("esbuild")).build({
    stdin: { contents: ENTRY, resolveDir: fileURLToPath(new URL("../../src", import.meta.url)) },
    outdir: fileURLToPath(bundled),
    entryNames: "sheets",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    minifyWhitespace: true,
    external: ["puppeteer-core", "@puppeteer/browsers"],
    define: { BUNDLED_FROM: JSON.stringify(randomUUID()) },
    banner: { js: 'import{createRequire as __make}from"node:module";const require=__make(import.meta.url);' },
  });
}

const { Report, characterRules, fillSheets, makeParty, readForm, sheetKit } = await import(
  new URL("sheets.js", bundled)
);
const report = new Report();
const rules = await characterRules(campaign, report);
if (!rules) throw new Error(`"rulefold check ${campaign}" shows why it has no sheet.`);
const kit = await sheetKit(rules, {}, report);
const party = makeParty(rules.ruleset, { seed: "bench", count: Number(count) });
mkdirSync(folder, { recursive: true });
for (const [at, character] of party.entries())
  writeFileSync(join(folder, `${at}.pdf`), (await fillSheets(kit, [character])).pdf);

if (isPreparing) {
  const valuesIn = async (name) => (await readForm(readFileSync(join(folder, name)))).values;
  writeFileSync(join(folder, "sheet.pdf"), (await fillSheets(kit, [])).pdf);
  const blank = await valuesIn("sheet.pdf");
  const changes = [];
  for (const at of party.keys())
    changes.push([...(await valuesIn(`${at}.pdf`))].filter(([name, text]) => text !== blank.get(name)));
  writeFileSync(join(folder, "values.json"), JSON.stringify(changes));
}
