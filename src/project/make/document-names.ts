/** What `--only` can name. They stand apart from the code that makes them, so that `--help` loads no PDF library. */
export const DOCUMENT_NAMES = ["booklet", "print", "gm", "screen", "sheet", "pregens", "web"] as const;
export type DocumentName = (typeof DOCUMENT_NAMES)[number];

/** Every file that each may give. */
export const FILES_OF: Readonly<Record<DocumentName, readonly string[]>> = {
  booklet: ["booklet.pdf"],
  print: ["booklet-print.pdf", "booklet-print-fronts.pdf", "booklet-print-backs.pdf", "test-print.pdf"],
  gm: ["booklet-gm.pdf"],
  screen: ["screen.pdf", "summary.pdf"],
  sheet: ["sheet.pdf"],
  pregens: ["pregens.pdf", "roster.pdf"],
  web: ["characters.html"],
};

/** Why a source may have no sheet. */
export const NO_SHEET = "it has no base game that lays one out";
