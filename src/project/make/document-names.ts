/** What `--only` can name. They stand apart from the code that makes them, so that `--help` loads no PDF library. */
export const DOCUMENT_NAMES = ["booklet", "print", "gm", "screen", "sheet", "pregens", "web"] as const;
export type DocumentName = (typeof DOCUMENT_NAMES)[number];

/** Why a source may have no sheet. */
export const NO_SHEET = "it has no base game that lays one out";
