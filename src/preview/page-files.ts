import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { packageRoot } from "../platform/files/package-paths.ts";
import { pageBundle } from "../platform/files/page-bundle.ts";

/** Each gives the contents of the file at an address. */
export type PageFiles = ReadonlyMap<string, () => Promise<Uint8Array> | string>;

/** The page's own files, and pdf.js. No other file is read to answer a request. */
export async function pageFiles(): Promise<PageFiles> {
  const { files } = await pageBundle("preview");
  const folder = dirname(createRequire(join(packageRoot, "package.json")).resolve("pdfjs-dist/package.json"));
  const fonts = readdirSync(join(folder, "standard_fonts"));
  const pdfjs = {
    // The other build needs this year's browser.
    "pdf.mjs": "legacy/build/pdf.min.mjs",
    "pdf.worker.mjs": "legacy/build/pdf.worker.min.mjs",
    "pdf_viewer.mjs": "legacy/web/pdf_viewer.mjs",
    "pdf_viewer.css": "legacy/web/pdf_viewer.css",
    ...Object.fromEntries(fonts.map((name) => [`fonts/${name}`, `standard_fonts/${name}`])),
  };
  const all = new Map<string, () => Promise<Uint8Array> | string>();
  for (const [name, text] of Object.entries(files)) all.set(`/preview/${name}`, () => text);
  for (const [name, path] of Object.entries(pdfjs)) all.set(`/pdfjs/${name}`, () => readFile(join(folder, path)));
  return all;
}
