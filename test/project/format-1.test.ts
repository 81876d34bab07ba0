import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate } from "../support/campaign.ts";
import { run } from "../support/cli.ts";

const folder = join(import.meta.dirname, "../fixtures/format-1");
const campaign = join(folder, "marches");

test("a campaign of format 1 opens, and gives the same numbers", async () => {
  expect(await run("check", campaign, "--strict")).toMatchObject({ code: 0 });
  expect(evaluate(campaign, "[save_poison, tracking, sides(hit_die)]", { class: "warden", level: 3 })).toBe(
    "10, 30, 6",
  );
});

test.each(["warden.json", "warden.pdf"])("%s of format 1 opens whole", async (name) => {
  const { code, stdout } = await run("read", join(folder, name), "--campaign", campaign, "--json");
  expect(code).toBe(0);
  const [{ seed, values, typed_over, rolls }] = JSON.parse(stdout);
  expect([seed, typed_over, rolls.length]).toEqual(["owl", ["ac"], 10]);
  expect(values).toMatchObject({
    name: "Łukasz",
    class: "Warden",
    level: 3,
    str: 14,
    hp: 11,
    ac: 1,
    tracking: 30,
    notes: "Owes-the-miller",
  });
});
