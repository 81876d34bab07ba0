import { expect, test } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { openProject } from "../../../src/load/open.ts";
import { folderOf } from "../../support/campaign.ts";

test.each([
  ["sheet: { hide: [hat_points] }", "unknown-box"],
  ["inputs: { seed: {} }", "duplicate-box"],
])("what a rule of the appendix does to the sheet is checked: %s", (front, code) => {
  const report = new Report();
  const folder = folderOf({
    "campaign.yaml": "game: classic-bx\nappendix: [./own.md]\n",
    "own.md": `---\n${front}\n---\nAn option.\n`,
  });
  openProject(folder, report);
  expect(report.errors).toMatchObject([{ code, place: { line: 2 } }]);
});
