import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { Report } from "../../../../src/diagnostics/report.ts";
import { markOf } from "../../../../src/documents/sheet/campaign-mark.ts";
import { fillSheets } from "../../../../src/documents/sheet/form/fill.ts";
import { sheetKit } from "../../../../src/documents/sheet/make.ts";
import { launchBrowser } from "../../../../src/platform/chromium/launch.ts";
import { folderOf } from "../../../support/campaign.ts";
import { projectOf } from "./support.ts";

let open: Awaited<ReturnType<typeof launchBrowser>>;
beforeAll(async () => {
  open = await launchBrowser();
});
afterAll(() => open?.close());
afterEach(() => vi.unstubAllEnvs());

const ownRule = (front, prose = "Text.") =>
  projectOf(join(folderOf({ "own.md": `---\ngame: classic-bx\n${front}\n---\n${prose}\n` }), "own.md"));

test("the blank is printed again only when it would differ, or its copy is damaged", async () => {
  const cache = folderOf({});
  vi.stubEnv("RULEFOLD_CACHE", cache);
  const browser = vi.fn(async () => open);
  const sheet = async (project, paper) =>
    Buffer.from((await fillSheets(await sheetKit(project, { paper, browser }, new Report()), [])).pdf);
  const project = ownRule("inputs: { luck: { label: Luck } }");
  const clean = await sheet(project);
  expect([clean.equals(await sheet(project)), browser.mock.calls.length]).toEqual([true, 1]);
  truncateSync(join(cache, "sheets", readdirSync(join(cache, "sheets"))[0]), 5000);
  expect([clean.equals(await sheet(project)), browser.mock.calls.length]).toEqual([true, 2]);
  await sheet(project, "a4");
  await sheet(ownRule("inputs: { luck: { label: Fortune } }"));
  expect(browser).toHaveBeenCalledTimes(4);
});

test("a cache that cannot be written does no harm", async () => {
  vi.stubEnv("RULEFOLD_CACHE", join(folderOf({ file: "" }), "file"));
  const { printed } = await sheetKit(projectOf("classic-bx"), { browser: open }, new Report());
  expect(printed.order[0]).toBe("name");
});

test("a box that the script cannot work out is warned of, at the rule that has it", async () => {
  const report = new Report();
  await sheetKit(
    ownRule("sheet: { add: { health: [{ usual: { formula: mean(hit_die) } }] } }"),
    { browser: open },
    report,
  );
  expect(report.diagnostics).toMatchObject([
    { severity: "warning", message: expect.stringContaining('"usual"'), place: { line: 3 } },
  ]);
});

test("the fingerprint follows the rules, and not their folder or prose", () => {
  const fingerprint = (...rule) => markOf(ownRule(...rule)).fingerprint;
  const first = fingerprint("add: { ac: -1 }");
  expect(fingerprint("\nadd: { ac: -1 }", "Other words.")).toBe(first);
  expect(fingerprint("add: { ac: -2 }")).not.toBe(first);
});
