import { expect, test } from "vitest";
import { summaryChapters } from "../../../src/documents/screen/summary.ts";
import { openProject } from "../../../src/load/open.ts";
import { folderOf, orThrow } from "../../support/campaign.ts";

test("the summary follows the outline, and has nothing that is for the GM", () => {
  const folder = folderOf({
    "campaign.yaml": "outline: [Magic, Plots, Combat]\nrules: [./a.md, ./b.md, ./c.md, ./d.md, ./e.md, ./f.md]",
    "a.md": "---\nname: Blows\nchapter: Combat\nsummary: Add {1 + 2}.\n---\nText.\n\n> [!gm]\n> Aside.",
    "b.md": "---\nname: Spells\nchapter: Magic\n---\n> [!gm]\n> Hush.\n\nCast `{1 + 1}`\na *day*. Then rest.",
    "c.md": "---\nchapter: Plots\nsummary: Secret.\naudience: gm\n---\nText.",
    "d.md": "---\nchapter: Plots\nsummary: Secret.\n---\n## Heading\n\n> [!gm]\n> Text.",
    "e.md": "---\nsummary: In {days} days.\nparameters: { days: { default: 3, audience: gm } }\n---\nText.",
    "f.md": "---\nname: Snacks\nsummary: Bring some.\n---\nText.",
  });
  const { source, ...checked } = orThrow((report) => openProject(folder, report));
  const chapters = summaryChapters(source.campaign, checked);
  expect(chapters.map(({ title, rules }) => [title, ...rules.flatMap(({ label, text }) => [label, text])])).toEqual([
    ["Magic", "Spells", "Cast 2 a day."],
    ["Combat", "Blows", "Add 3."],
    ["More house rules", "Snacks", "Bring some."],
  ]);
});
