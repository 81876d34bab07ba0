// Saves the HTML that Chromium is given for a booklet's last print, and how the browser is started. Untimed.
//
//     node --import tsx bench/workers/final-html.ts <source> <page.html> <launch.json>
import { writeFileSync } from "node:fs";
import { thisMachine } from "../../src/browser/find.ts";
import { launchOptions, withBrowser } from "../../src/browser/launch.ts";
import { Report } from "../../src/diagnostics/report.ts";
import { makeDocument } from "../../src/project/make/build.ts";
import { openProject } from "../../src/project/read/open.ts";

const [source = "", html = "", launch = ""] = process.argv.slice(2);
const report = new Report();
const project = openProject(source, report);
if (!project) throw new Error(`${source} cannot be read.`);

await withBrowser(async (browser) => {
  const newPage = browser.newPage.bind(browser);
  browser.newPage = async () => {
    const page = await newPage();
    const pdf = page.pdf.bind(page);
    page.pdf = async (options) => {
      writeFileSync(html, await page.content());
      return pdf(options);
    };
    return page;
  };
  await makeDocument(browser, project, "booklet", {}, report);
});
writeFileSync(launch, JSON.stringify(launchOptions(thisMachine())));
