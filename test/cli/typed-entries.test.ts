import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../support/cli.ts";
import { jsonFrom, jsonIn, ok, workIn } from "../support/sheets.ts";

const SCORES = { str: 10, dex: 10, con: 10, int: 10, wis: 10, cha: 10 };
const thief = (more) =>
  JSON.stringify({
    campaign: "classic-bx",
    values: { name: "Al", class: "thief", level: 2, hp: 6, ...SCORES, ...more },
  });

test.each(["3/6", "6/6"])("hit points typed as %s are not divided, and stop a new level", async (hp) => {
  workIn({ "al.json": thief({ hp }) });
  expect((await ok("read", "al.json")).stderr).toContain(`"${hp}"; expected one number`);
  expect(await run("level-up", "al.json", "--out", "up.json")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`"${hp}"`),
  });
});

test("a line added to a list in JSON is kept, and the lines of a class that was changed are not", async () => {
  workIn({ "al.json": thief({ features: ["Owns a mule"] }), "plain.json": thief({}) });
  const featuresIn = async (path) => [(await jsonFrom("read", path))[0].values.features].join();
  expect(await featuresIn("al.json")).toMatch(/Backstab.*Owns a mule/s);

  await ok("sheet", "plain.json", "--out", "made.json");
  const made = jsonIn("made.json");
  const edited = (values) =>
    writeFileSync("made.json", JSON.stringify({ ...made, values: { ...made.values, ...values } }));
  edited({ features: [...made.values.features, "Guild member"] });
  expect(await featuresIn("made.json")).toMatch(/Backstab.*Guild member/s);
  edited({ class: "fighter" });
  expect(await featuresIn("made.json")).not.toContain("Backstab");
});
