import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { watchSource } from "../../../src/web/preview/watch.ts";
import { folderOf, until } from "../../support/preview.ts";

async function watching(source) {
  let changes = 0;
  const watch = watchSource(source, () => changes++);
  onTestFinished(() => watch.close());
  await watch.follow();
  return {
    changes: () => changes,
    async sees(change) {
      await sleep(200);
      const before = changes;
      change();
      await until(() => changes > before);
      await watch.follow();
    },
  };
}

test.each([".", "a.md"])("sees files saved, saved by rename, added and removed beside %s", async (source) => {
  const folder = folderOf({ "a.md": "one" });
  const { sees } = await watching(join(folder, source));
  await sees(() => writeFileSync(join(folder, "a.md"), "two"));
  for (const text of ["three", "four"])
    await sees(() => {
      writeFileSync(join(folder, "a.md.tmp"), text);
      renameSync(join(folder, "a.md.tmp"), join(folder, "a.md"));
    });
  await sees(() => {
    mkdirSync(join(folder, "maps"));
    writeFileSync(join(folder, "maps/keep.png"), "");
  });
  await sees(() => rmSync(join(folder, "a.md")));
});

test("takes no notice of output, hidden files or an editor's spare copies", async () => {
  const folder = folderOf({ "a.md": "one", ".git/b.md": "", "output/x/booklet.pdf": "" });
  const { changes } = await watching(folder);
  for (const name of ["output/x/booklet.pdf", "output/x/characters.html", ".git/b.md", "a.md~", ".a.md.swp", "log"])
    writeFileSync(join(folder, name), "changed");
  await sleep(1200);
  expect(changes()).toBe(0);
});

test("follows the campaigns that one extends, though broken, missing or replaced", async () => {
  const folder = folderOf({
    "own/campaign.yaml": "format: 1\nextends: ../parent\n",
    "parent/campaign.yaml": "format: 1\nextends: ../first\nrules: [nonesuch]\n",
  });
  const { sees } = await watching(join(folder, "own"));
  await sees(() => writeFileSync(join(folder, "parent/rule.md"), "new"));
  const makeFirst = () => {
    mkdirSync(join(folder, "first"));
    writeFileSync(join(folder, "first/campaign.yaml"), "rules: [");
  };
  await sees(makeFirst);
  await sees(() => {
    renameSync(join(folder, "first"), join(folder, "old"));
    makeFirst();
  });
  await sees(() => writeFileSync(join(folder, "first/campaign.yaml"), "format: 1"));
});
