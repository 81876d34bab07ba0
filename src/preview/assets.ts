import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { packageRoot, templatesFolder } from "../platform/files/package-paths.ts";

function filesIn(address: string, folder: string): [string, string][] {
  return readdirSync(folder).map((name) => [`${address}/${name}`, join(folder, name)]);
}

/** The page's own files by their addresses. No other file is read to answer a request. */
export function pageFiles(): ReadonlyMap<string, string> {
  const page = join(templatesFolder, "preview");
  const pdfjs = dirname(createRequire(join(packageRoot, "package.json")).resolve("pdfjs-dist/package.json"));
  return new Map([
    ["/", join(page, "index.html")],
    ...filesIn("/preview", page),
    // The other build needs this year's browser.
    ["/pdfjs/pdf.mjs", join(pdfjs, "legacy/build/pdf.min.mjs")],
    ["/pdfjs/pdf.worker.mjs", join(pdfjs, "legacy/build/pdf.worker.min.mjs")],
    ["/pdfjs/pdf_viewer.mjs", join(pdfjs, "legacy/web/pdf_viewer.mjs")],
    ["/pdfjs/pdf_viewer.css", join(pdfjs, "legacy/web/pdf_viewer.css")],
    ...filesIn("/pdfjs/fonts", join(pdfjs, "standard_fonts")),
  ]);
}
