// Saves the HTML that Chromium is given for a booklet's last print, and how the browser is started. Untimed.
//
//     node --import tsx bench/workers/final-html.ts <source> <page.html> <launch.json>
import { writeFileSync } from "node:fs";
import { Report } from "../../src/diagnostics/report.ts";
import { fontFaceCss, fontsOf, pageFontsOf } from "../../src/documents/shared/design/fonts.ts";
import { DEFAULT_LOOK } from "../../src/documents/shared/look.ts";
import { openProject } from "../../src/load/open.ts";
import { makeDocument } from "../../src/operations/build/build.ts";
import { thisMachine } from "../../src/platform/chromium/find.ts";
import { launchOptions, withBrowser } from "../../src/platform/chromium/launch.ts";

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
      const whole = await page.content();
      // A booklet's fonts go to the browser apart from its HTML.
      const fonts = fontFaceCss(pageFontsOf(fontsOf(DEFAULT_LOOK, whole).faces));
      writeFileSync(
        html,
        whole.replace("<style>", () => `<style>${fonts}`),
      );
      return pdf(options);
    };
    return page;
  };
  await makeDocument(browser, project, "booklet", {}, report);
});
writeFileSync(launch, JSON.stringify(launchOptions(thisMachine())));
