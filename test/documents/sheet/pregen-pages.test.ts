import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf } from "../../support/campaign.ts";
import { run } from "../../support/cli.ts";
import { readPdf } from "../../support/pdf.ts";

test.each([
  ["vitality", "bard 4/fighter 1"],
  ["classic", "thief 3/fighter 1"],
])("in %s, the generator's own records for a %s add no page", async (campaign, classes) => {
  const out = join(folderOf({}), "sheet.pdf");
  expect(await run("pregen", campaign, "--class", classes, "--seed", "a", "--flat", "--out", out)).toMatchObject({
    code: 0,
  });
  expect((await readPdf(readFileSync(out))).text).not.toContain("continued");
});
