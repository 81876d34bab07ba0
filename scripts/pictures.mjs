// Makes the README's pictures from a real build. It needs Poppler's pdftoppm.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { grayscale, PDFDocument } from "pdf-lib";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";

const CAMPAIGN = "vitality";
/** The spread that is shown is the one with this table. */
const SPREAD_HAS = "Class bonus to defence";
const MARGIN = 6;

const root = fileURLToPath(new URL("..", import.meta.url));
const pictures = join(root, "docs", "pictures");

/** The two facing pages, counted from 0, after the contents. */
async function spreadIn(path) {
  const pdf = await getDocument({ data: new Uint8Array(readFileSync(path)), verbosity: 0 }).promise;
  try {
    for (let number = 4; number < pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      const text = items.map(({ str }) => str).join("");
      const left = number - (number % 2) - 1;
      if (text.replaceAll(" ", "").toLowerCase().includes(SPREAD_HAS.replaceAll(" ", "").toLowerCase()))
        return [left, left + 1];
    }
  } finally {
    await pdf.destroy();
  }
  throw new Error(`no page of the booklet has "${SPREAD_HAS}"`);
}

/** Sets pages side by side, each with an edge so that it shows on white, and draws them `width` pixels wide. */
async function picture(name, path, indices, width) {
  const pdf = await PDFDocument.create();
  const pages = await pdf.embedPdf(readFileSync(path), indices);
  const board = pdf.addPage([pages[0].width * pages.length + 2 * MARGIN, pages[0].height + 2 * MARGIN]);
  for (const [at, page] of pages.entries()) {
    const box = { x: MARGIN + at * page.width, y: MARGIN, width: page.width, height: page.height };
    board.drawPage(page, box);
    board.drawRectangle({ ...box, borderColor: grayscale(0.7), borderWidth: 0.75 });
  }
  writeFileSync(`${path}.board`, await pdf.save());
  const size = ["-scale-to-x", `${width}`, "-scale-to-y", "-1"];
  execFileSync("pdftoppm", ["-png", "-singlefile", ...size, `${path}.board`, join(pictures, name)]);
  console.error(`Wrote docs/pictures/${name}.png`);
}

if (spawnSync("pdftoppm", ["-v"]).error) {
  console.error("The pictures need pdftoppm. Install Poppler (poppler-utils on Debian, poppler in Homebrew).");
  process.exit(1);
}
const out = mkdtempSync(join(tmpdir(), "rulefold-pictures-"));
const rulefold = (...args) =>
  execFileSync(process.execPath, ["--import", "tsx", "src/cli/main.ts", ...args], { cwd: root, stdio: "inherit" });
try {
  const [booklet, screen, sheet] = ["booklet", "screen", "sheet"].map((name) => join(out, `${name}.pdf`));
  rulefold("build", CAMPAIGN, "--only", "booklet,screen", "--out", out);
  rulefold("pregen", CAMPAIGN, "--class", "ranger", "--level", "4", "--seed", "1", "--flat", "--out", sheet);
  mkdirSync(pictures, { recursive: true });
  await picture("spread", booklet, await spreadIn(booklet), 1200);
  await picture("sheet", sheet, [0], 800);
  await picture("screen", screen, [0], 1200);
} finally {
  rmSync(out, { recursive: true, force: true });
}
