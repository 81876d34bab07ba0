import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate, folderOf } from "../../support/campaign.ts";
import { run } from "../../support/cli.ts";
import { readPdf } from "../../support/pdf.ts";
import { campaignOf, fence, rule } from "../../support/rules.ts";

async function booklet(source, out, ...options) {
  const result = await run("build", source, "--out", out, "--only", "booklet", ...options);
  expect(result).toEqual({ code: 0, stdout: "", stderr: expect.stringContaining("booklet.pdf") });
  return readPdf(readFileSync(join(out, "booklet.pdf")));
}

const contents = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]);

test("plain Markdown builds a booklet, on the paper asked for", async () => {
  const folder = folderOf({ "notes.md": "# Table manners\n\n## Dice\n\nA {{cocked}} die is rolled again.\n" });
  const { text, pages } = await booklet(join(folder, "notes.md"), join(folder, "out"), "--paper", "letter");
  expect(text).toContain("A {{cocked}} die is rolled again.");
  expect([pages[0].width, pages[0].height].map(Math.round)).toEqual([612, 792]);
});

test("a failed build leaves the previous output untouched", async () => {
  const expecting = (result) => rule("define: { x: 2 }", fence("example", `expect: { x: ${result} }`));
  const campaign = campaignOf({ "a.md": expecting(2) });
  const out = join(campaign, "out");
  await booklet(campaign, out);
  const before = contents(out);
  writeFileSync(join(campaign, "a.md"), expecting(3));
  const failure = { code: 1, stdout: "", stderr: expect.stringContaining("expects x to be 3, but the engine gives 2") };
  expect(await run("build", campaign, "--out", out)).toEqual(failure);
  expect(contents(out)).toEqual(before);
  expect(await run("build", campaign, "--out", join(campaign, "new"))).toEqual(failure);
  expect(existsSync(join(campaign, "new"))).toBe(false);
});

test("a GM's own rule over a shipped campaign changes eval and the booklet", async () => {
  const campaign = folderOf({
    "campaign.yaml":
      "format: 1\ntitle: The Thursday Game\nextends: vitality\nrules: [./sturdy-folk.md]\nparameters: { sturdy_bonus: 7 }",
    "sturdy-folk.md": rule(
      "name: Sturdy folk\nparameters: { sturdy_bonus: 1 }\nadd:\n  wp: if(con >= 17, sturdy_bonus, 0)",
      `The sturdy have \`{sturdy_bonus}\` more wound points.\n${fence(
        "example",
        "given: { class: fighter, con: 18 }\nexpect: { wp: 19 }\ntext: Brannoc has `{wp}` of them.",
      )}`,
    ),
  });
  expect(evaluate("vitality", "wp", { class: "fighter", con: 18 })).toBe("18");
  const result = await run("eval", campaign, "wp", "--set", "class=fighter", "--set", "con=18");
  expect(result).toEqual({ code: 0, stdout: "25\n", stderr: "" });
  const { text, info } = await booklet(campaign, join(campaign, "out"));
  expect(info.Title).toBe("The Thursday Game");
  expect(text).toContain("The sturdy have 7 more wound points.");
  expect(text).toContain("Brannoc has 25 of them.");
});
