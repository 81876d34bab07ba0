import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { evaluate } from "../support/campaign.ts";
import { run } from "../support/cli.ts";

/** Settings written as on the command line, with commas between: `class=fighter, level=5`. */
function settings(given: string): string[] {
  return given.split(", ").filter(Boolean);
}

/** One test for each row: what is set, then the right result of each formula. */
export function gives(source: string, rows: [string, Record<string, string | number>][]): void {
  for (const [given, right] of rows) {
    it(`${Object.keys(right).join(", ")} with ${given || "nothing set"}`, () => {
      const set = Object.fromEntries(settings(given).map((setting) => setting.split("=")));
      const found = Object.keys(right).map((formula) => [formula, evaluate(source, formula, set)]);
      expect(found).toEqual(Object.entries(right).map(([formula, value]) => [formula, String(value)]));
    });
  }
}

/** One test for each row: what is set, then the warning that it earns, or null for a legal character. */
export function warns(source: string, rows: [string, string | null][]): void {
  for (const [given, warning] of rows) {
    it(`${warning ? "warns of" : "allows"} ${given}`, async () => {
      const { code, stderr } = await run("eval", source, "level", ...settings(given).flatMap((one) => ["--set", one]));
      expect(code).toBe(0);
      if (warning) expect(stderr).toContain(warning);
      else expect(stderr).toBe("");
    });
  }
}

/** The folder of a GM's campaign, which lasts until the suite ends. */
export function campaign(yaml: string, files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "rulefold-content-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "campaign.yaml"), `format: 1\ntitle: Test\n${yaml}\n`);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}
