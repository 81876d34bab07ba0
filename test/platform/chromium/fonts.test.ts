import type { Browser } from "puppeteer-core";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { pageFontsOf } from "../../../src/documents/shared/design/fonts.ts";
import { launchBrowser } from "../../../src/platform/chromium/launch.ts";
import { openTab } from "../../../src/platform/chromium/print.ts";
import { readFonts } from "../../support/pdf.ts";

const [serif, sans] = pageFontsOf([
  { family: "Alegreya", weight: 400 },
  { family: "Source Sans 3", weight: 400 },
]);

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** The fonts in a print, and how many went down the pipe. */
async function printWith(fonts) {
  const page = await browser.newPage();
  const evaluate = vi.spyOn(page, "evaluate");
  const tab = await openTab({ newPage: async () => page });
  await tab.addFonts(fonts);
  await tab.load(`<p style="font-family: Alegreya">One</p><p style="font-family: 'Source Sans 3'">Two</p>`);
  const names = (await readFonts(await tab.print())).map(({ name }) => name).sort();
  await tab.close();
  const calls = evaluate.mock.calls.join();
  return { names, sent: calls.split('"file":"').length - 1 };
}

test.each([
  ["both are files", [serif, sans], 0],
  ["one has no file", [{ ...serif, path: undefined }, sans], 1],
  ["neither has a file", [serif, sans].map((font) => ({ ...font, path: undefined })), 2],
  ["the browser cannot see one", [{ ...serif, path: `${serif.path}.gone` }, sans], 1],
  ["it finds another file there", [{ ...serif, path: sans.path }, sans], 1],
])("a page gets its fonts when %s", async (_, fonts, sent) => {
  expect(await printWith(fonts)).toEqual({ names: ["Alegreya-Regular", "SourceSans3-Regular"], sent });
});
