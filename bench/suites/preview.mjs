// From saving a changed word to its being drawn in the page of `rulefold serve`, beside Typst's cold compile.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "puppeteer-core";
import { writeBook } from "../book/files.mjs";
import { describePdf, rulefold, worker } from "../commands.mjs";
import { race, run, start } from "../measure.mjs";
import { printRace } from "../report.mjs";

const PATIENCE = { timeout: 300_000, polling: "mutation" };

function addressOf(server) {
  return new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => /http\S+/.test(text) && resolve(/http\S+/.exec(text)[0]));
    server.once("exit", () => reject(new Error("rulefold serve stopped.")));
  });
}

/** A page's words go into it together with its finished drawing. */
function isDrawn(word) {
  const layers = [...document.querySelectorAll(".page-list:not(.waiting) .textLayer")];
  return layers.some(({ textContent }) => textContent.replaceAll(/[-‐\s]/g, "").includes(word));
}

const isUpToDate = () => document.getElementById("status").dataset.state === "ready";

async function raceIn(page, book, at, { rounds, typst }) {
  await page.waitForFunction(isUpToDate, PATIENCE);
  await page.select("#contents", book.editedChapter);
  let saved = 0;
  const shown = {
    name: "Rulefold, until the edit is drawn",
    async time() {
      const word = book.edit();
      saved = performance.now();
      await page.waitForFunction(isDrawn, PATIENCE, word);
      return performance.now() - saved;
    },
  };
  const whole = {
    name: "Rulefold, until every page is up to date",
    time: () => page.waitForFunction(isUpToDate, PATIENCE).then(() => performance.now() - saved),
  };
  const command = typst?.compile(book.typst, at("typst.pdf"));
  const peer = typst && { name: `${typst.name}, cold`, command, check: () => describePdf(at("typst.pdf")) };
  return race({ shown, whole, typst: peer }, rounds);
}

export async function preview(setting) {
  const at = (name) => join(setting.scratch, name);
  const book = writeBook(at(""), 160);
  await run(worker("final-html.ts", book.markdown, at("page.html"), at("launch.json")), { RULEFOLD_NO_CACHE: "1" });
  const options = JSON.parse(readFileSync(at("launch.json"), "utf8"));
  // The browser that prints can reach no address at all.
  const args = options.args.map((arg) => arg.replace("~NOTFOUND", "~NOTFOUND, EXCLUDE 127.0.0.1"));
  const browser = await launch({ ...options, args, defaultViewport: { width: 1000, height: 1000 } });
  const server = start(rulefold("serve", book.markdown, "--port", "0"), { RULEFOLD_CACHE: at("cache") });
  const ended = once(server, "exit");
  try {
    const [address, page] = await Promise.all([addressOf(server), browser.newPage()]);
    await page.goto(address);
    const results = await raceIn(page, book, at, setting);
    printRace("The preview of about 160 pages, after one word is changed", results, results.typst);
    return [
      { work: "edit to preview, to Typst's cold compile", value: results.shown.ms / results.typst?.ms, atMost: 1 },
    ];
  } finally {
    server.kill();
    await Promise.all([ended, browser.close()]);
  }
}
