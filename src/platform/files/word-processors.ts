import { basename, extname } from "node:path";

const SAVE_AS = "Open it, and save a copy as a Word document (.docx) in the same folder.";
const OTHER_FORMATS = new Map([
  [".doc", SAVE_AS],
  [".docm", SAVE_AS],
  [".odt", SAVE_AS],
  [".rtf", SAVE_AS],
  [".pages", "Open it in Pages, choose File > Export To > Word, and save the copy in the same folder."],
  [".gdoc", "Open it in Google Docs, choose File > Download > Microsoft Word, and put the copy in the same folder."],
]);

export function isWordFile(path: string): boolean {
  return /\.docx$/i.test(path);
}

/** Word keeps one beside each document that is open. */
export function isLockFile(path: string): boolean {
  return basename(path).startsWith("~$");
}

/** For a word processor's file that cannot be read, how to make one that can. */
export function howToSave(path: string): string | undefined {
  return OTHER_FORMATS.get(extname(path).toLowerCase());
}
