import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { run } from "../support/cli.ts";

describe.each([
  ["vitality", "defence-bonus"],
  ["vitality", "armour-dr"],
  ["vitality", "shield-defence"],
  ["classic", "weapon-break"],
])("%s's table %s", (campaign, id) => {
  it("equals the reference table in every cell, headings included", async () => {
    const reference = readFileSync(new URL(`../fixtures/tables/${id}.csv`, import.meta.url), "utf8");
    const { code, stdout } = await run("table", campaign, id, "--csv");
    expect(code).toBe(0);
    expect(parse(stdout)).toEqual(parse(reference));
    expect(stdout).toBe(reference);
  });
});
