import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatDiagnostic } from "../../src/diagnostics/format.ts";
import { Report } from "../../src/diagnostics/report.ts";
import { checkSelection } from "../../src/engine/analysis/check.ts";
import { ShippedLibrary } from "../../src/load/library.ts";
import { selectionOf } from "../../src/load/open.ts";
import { loadSource } from "../../src/load/source.ts";
import { contentFolder } from "../../src/platform/files/package-paths.ts";
import { folderOf } from "../support/campaign.ts";
import { runs } from "../support/sample.ts";

const RUNS = Number(process.env.RUNS ?? runs(120));
const SEED = Number(process.env.SEED ?? 1);
const shipped = (...path) => readFileSync(join(contentFolder, ...path), "utf8");

const SCRAPS = [
  ..."\n\t :-,[]{}()|&*#'\"“”`.;=/<>",
  ...[
    "",
    "0",
    "-1",
    "0.5",
    "1e999",
    "99999999999999999999",
    "none",
    "yes",
    "d6",
    "[]",
    "{}",
    '""',
    "1..0",
    "*a",
    "&a ",
  ],
  ...["constructor", "__proto__", "toString", "level", "class", "---", "```", "\u00a0", "\ud83c"],
];
const edits = fc.array(
  fc.record({
    unit: fc.constantFrom(/[\s\S]/g, /[\w.]+/g, /[\w.]+/g, /(?<=: ).*/g, /.*\n/g),
    at: fc.noBias(fc.nat()),
    put: fc.oneof(fc.constantFrom(...SCRAPS), fc.noBias(fc.nat())),
  }),
  { minLength: 1, maxLength: 3 },
);

/** Each edit puts a scrap, or another piece of the file, in place of a letter, a word, a value or a line. */
function mutated(sound, changes) {
  return changes.reduce((text, { unit, at, put }) => {
    const pieces = [...text.matchAll(unit)];
    const piece = pieces[at % pieces.length];
    if (!piece) return text;
    const other = typeof put === "string" ? put : pieces[put % pieces.length][0];
    return text.slice(0, piece.index) + other + text.slice(piece.index + piece[0].length);
  }, sound);
}

const library = new ShippedLibrary(new Report());

/** Whether the source passed. Anything but a result or a message is thrown. */
function passes(folder) {
  const report = new Report();
  const checked = report.attempt(() => {
    const source = loadSource(folder, library, report);
    return source && checkSelection(selectionOf(source), library, report);
  });
  expect(checked !== undefined || report.failed).toBe(true);
  for (const diagnostic of report.diagnostics) {
    const { place, message } = diagnostic;
    expect(message, formatDiagnostic(diagnostic)).not.toMatch(/undefined|\[object |native code/);
    if (place) expect(place.line, message).toBeLessThanOrEqual(place.file.text.split("\n").length);
  }
  return !report.failed;
}

test("a shipped rule, however it is mangled, gives a result or messages", () => {
  const folder = folderOf({});
  const verdicts = new Set();
  const names = readdirSync(join(contentFolder, "rules")).filter((name) => name.endsWith(".md"));
  const property = fc.property(fc.noBias(fc.constantFrom(...names)), edits, (name, changes) => {
    const sound = shipped("rules", name);
    const game = /^game: (.*)$/m.exec(sound)?.[1] ?? "labyrinth-lord";
    const others = library.rule(name.slice(0, -3)).needs.map(({ text }) => text);
    writeFileSync(join(folder, "campaign.yaml"), `format: 1\ngame: ${game}\nrules: [${[...others, "./own.md"]}]`);
    writeFileSync(join(folder, "own.md"), mutated(sound, changes));
    verdicts.add(passes(folder));
  });
  fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  expect(verdicts).toEqual(new Set([true, false]));
});

test("a campaign, however it is mangled, gives a result or messages", () => {
  const sound = `format: 1
title: The Thursday Game
language: en-GB
extends: ./base
without: [b]
rules:
  - class-damage
  - ./own.md
parameters:
  bonus: 2
  mood: grim
outline: [Setting]
chapters: [./setting.md]
appendix: [./option.md]
designer_notes: no
`;
  const folder = folderOf({
    "campaign.yaml": sound,
    "base/campaign.yaml": "format: 1\ngame: labyrinth-lord\nrules: [./b.md]",
    "base/b.md": "Text.",
    "own.md":
      "---\nparameters: { bonus: 1, mood: { default: gay, one_of: [gay, grim] } }\nadd: { ac: bonus }\n---\n`{ac}`",
    "option.md": "---\nadd: { thac0: 1 }\n---\n`{bonus}`",
    "setting.md": "# Setting\n\nIt is `{mood}`.",
  });
  expect(passes(folder)).toBe(true);
  const verdicts = new Set();
  const property = fc.property(edits, (changes) => {
    writeFileSync(join(folder, "campaign.yaml"), mutated(sound, changes));
    verdicts.add(passes(folder));
  });
  fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  expect(verdicts).toEqual(new Set([true, false]));
});
