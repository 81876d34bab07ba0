import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { launch } from "puppeteer-core";
import { onTestFinished } from "vitest";
import { requireBrowser, thisMachine } from "../../../../src/platform/chromium/find.ts";
import { launchArguments } from "../../../../src/platform/chromium/launch.ts";
import { folderOf } from "../../../support/campaign.ts";
import { openPdf } from "../../../support/pdf.ts";

// Each viewer takes a PDF and rounds of [field, text] to enter, and gives the file as saved after each round.

export const isInstalled = (program) => !spawnSync(program, ["--version"]).error;

/** Each field's page, place on it and kind. */
async function widgetsOf(bytes) {
  const pdf = await openPdf(bytes);
  const widgets = new Map();
  for (let page = 0; page < pdf.numPages; page++) {
    const all = (await (await pdf.getPage(page + 1)).getAnnotations()).filter(({ fieldName }) => fieldName);
    for (const { fieldName, id, combo, checkBox, rect } of all)
      widgets.set(fieldName, { page, id, combo, checkBox, rect });
  }
  await pdf.destroy();
  return widgets;
}

export async function inMupdf(bytes, rounds) {
  const widgets = await widgetsOf(bytes);
  const steps = rounds.map((round) => round.map(([name, text]) => ({ ...widgets.get(name), text })));
  const folder = folderOf({
    "sheet.pdf": bytes,
    "type.js": `
      var rounds = ${JSON.stringify(steps)};
      var document = new PDFDocument("sheet.pdf");
      document.enableJS();
      rounds.forEach(function (round, at) {
        round.forEach(function (step) {
          var page = document.loadPage(step.page);
          // Later versions of MuPDF rename the method.
          var top = (page.getBounds || page.bound).call(page)[3] - step.rect[3];
          var widget = page.getWidgets().filter(function (each) {
            var box = each.getRect();
            return Math.abs(box[0] - step.rect[0]) + Math.abs(box[1] - top) < 0.5;
          })[0];
          if (step.checkBox) widget.toggle();
          else if (step.combo) widget.setChoiceValue(step.text);
          else widget.setTextValue(step.text);
          page.update();
        });
        document.save(at + ".pdf", at % 2 ? "compress" : "");
      });`,
  });
  execFileSync("mutool", ["run", "type.js"], { cwd: folder, stdio: "pipe" });
  return rounds.map((_, at) => readFileSync(join(folder, `${at}.pdf`)));
}

const PDFJS = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
const VIEWER = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/pdf_viewer.css">
<div id="frame" style="position: absolute; inset: 0; overflow: auto"><div class="pdfViewer"></div></div>
<script type="module">
  const { getDocument, GlobalWorkerOptions } = await import("/pdf.mjs");
  const { EventBus, PDFLinkService, PDFScriptingManager, PDFViewer } = await import("/pdf_viewer.mjs");
  GlobalWorkerOptions.workerSrc = "/pdf.worker.mjs";
  const eventBus = new EventBus();
  const linkService = new PDFLinkService({ eventBus });
  const scriptingManager = new PDFScriptingManager({ eventBus, sandboxBundleSrc: "/pdf.sandbox.mjs" });
  const viewer = new PDFViewer({ container: frame, eventBus, linkService, scriptingManager });
  linkService.setViewer(viewer);
  scriptingManager.setViewer(viewer);
  viewer.setDocument(await getDocument("/sheet.pdf").promise);
  Object.assign(window, { viewer, scriptingManager });
</script>`;

/** A player's browser. The one that prints can reach no address at all, and this one only the test's own server. */
export function launchPlayersBrowser() {
  const machine = thisMachine();
  const { path } = requireBrowser(machine);
  const args = launchArguments(machine).map((flag) =>
    flag.startsWith("--host-resolver-rules=") ? `${flag}, EXCLUDE 127.0.0.1` : flag,
  );
  return launch({ executablePath: path, headless: /headless[-_]shell/.test(path) ? "shell" : true, args, pipe: true });
}

async function serve(bytes) {
  const script = (path) => ["text/javascript", readFileSync(join(PDFJS, path))];
  const files = {
    "/": ["text/html", VIEWER],
    "/sheet.pdf": ["application/pdf", bytes],
    "/pdf.mjs": script("legacy/build/pdf.mjs"),
    "/pdf.worker.mjs": script("legacy/build/pdf.worker.mjs"),
    "/pdf.sandbox.mjs": script("legacy/build/pdf.sandbox.mjs"),
    "/pdf_viewer.mjs": script("legacy/web/pdf_viewer.mjs"),
    "/pdf_viewer.css": ["text/css", readFileSync(join(PDFJS, "legacy/web/pdf_viewer.css"))],
  };
  const server = createServer(({ url }, response) => {
    const [type, body] = files[url] ?? ["text/plain", ""];
    response.writeHead(files[url] ? 200 : 404, { "content-type": type }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}/`;
}

export async function inPdfjs(browser, bytes, rounds) {
  const widgets = await widgetsOf(bytes);
  const tab = await browser.newPage();
  onTestFinished(() => tab.close());
  await tab.goto(await serve(bytes));
  await tab.waitForFunction("window.scriptingManager?.ready", { timeout: 0 });
  // The sandbox takes each event in a timer of its own, so a later timer finds its work done.
  const settle = () => tab.evaluate("new Promise((done) => setTimeout(() => setTimeout(done)))");
  const saved = [];
  for (const round of rounds) {
    for (const [name, text] of round) {
      const { page, id, combo, checkBox } = widgets.get(name);
      await tab.evaluate(`viewer.currentPageNumber = ${page + 1}`);
      const box = await tab.waitForSelector(`[data-element-id="${id}"]`, { timeout: 0 });
      if (checkBox) await box.click();
      else if (combo) await box.select(text);
      else {
        await box.focus();
        await settle();
        await box.evaluate((input) => input.select());
        await tab.keyboard.press("Backspace");
        for (const letter of text) {
          await settle();
          await tab.keyboard.type(letter);
        }
        await settle();
        await tab.keyboard.press("Tab");
      }
      await settle();
    }
    const file = await tab.evaluate(`viewer.pdfDocument.saveDocument().then((bytes) => new Promise((done) => {
      const reader = new FileReader();
      reader.onload = () => done(reader.result);
      reader.readAsDataURL(new Blob([bytes]));
    }))`);
    saved.push(Buffer.from(file.split(",")[1], "base64"));
  }
  return saved;
}

/** The file as qpdf writes it again. */
export function throughQpdf(bytes, ...options) {
  const folder = folderOf({});
  writeFileSync(join(folder, "in.pdf"), bytes);
  execFileSync("qpdf", [...options, "in.pdf", "out.pdf"], { cwd: folder });
  return readFileSync(join(folder, "out.pdf"));
}
