// One tagged print of a page, and nothing else. Given the script of Paged.js, it lets that make the pages first.
//
//     node bench/workers/print.mjs <launch.json> <page.html> <out.pdf> [paged.polyfill.js]
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";

const [options, html, path, paged] = process.argv.slice(2);
const browser = await launch({ ...JSON.parse(readFileSync(options, "utf8")), protocolTimeout: 3_600_000 });
try {
  const page = await browser.newPage();
  // For the screen the page shows nothing, so a bare print lays it out only once, as ours does.
  if (paged) await Promise.all([page.setBypassCSP(true), page.emulateMediaType("print")]);
  await page.goto(pathToFileURL(html).href, { timeout: 0 });
  await page.evaluate(() => Promise.all([...document.fonts].map((face) => face.load())).then(() => undefined));
  if (paged) {
    await page.evaluate("window.PagedConfig = { auto: false }");
    await page.addScriptTag({ path: paged });
    await page.evaluate("PagedPolyfill.preview().then(() => undefined)");
  }
  await page.pdf({ path, preferCSSPageSize: true, printBackground: true, tagged: true, timeout: 0 });
} finally {
  await browser.close();
}
