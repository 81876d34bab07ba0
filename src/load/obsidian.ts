import { dirname, join } from "node:path";
import { startOf } from "../diagnostics/place.ts";
import { Fault, type Report } from "../diagnostics/report.ts";
import { quoted } from "../diagnostics/words.ts";
import type { Setting } from "../markdown/setting.ts";
import { isBelow } from "../platform/files/confine.ts";
import { readSourceFile, shownPath } from "../platform/files/files.ts";
import { exists, kindOfPath } from "../platform/files/observe.ts";
import { campaignFileIn } from "../platform/files/search.ts";

function vaultOf(folder: string): string | undefined {
  if (kindOfPath(join(folder, ".obsidian")) === "folder") return folder;
  return dirname(folder) === folder ? undefined : vaultOf(dirname(folder));
}

function hasStrictBreaks(vault: string, root: string, report: Report): boolean {
  const path = join(vault, ".obsidian", "app.json");
  if (!exists(path)) return false;
  let file: ReturnType<typeof readSourceFile> | undefined;
  try {
    file = readSourceFile(path, undefined, root);
    return JSON.parse(file.text.trim() || "{}")?.strictLineBreaks === true;
  } catch (error) {
    if (!(error instanceof Fault || error instanceof SyntaxError)) throw error;
    report.warn(
      "unread-settings",
      file && startOf(file),
      `Obsidian's settings in ${quoted(shownPath(path))} cannot be read, so every line break is kept`,
      'In Obsidian, open Settings, then Editor, and switch "Strict line breaks" on or off. That saves them afresh.',
    );
    return false;
  }
}

/** How the vault that holds a folder shows single line breaks. Undefined if it is in no vault. */
export function vaultLinesIn(folder: string, root: string, report: Report): Setting["vaultLines"] {
  const vault = vaultOf(folder);
  if (!vault) return undefined;
  // No file above the source's folder is opened, so the settings there are not known.
  if (!isBelow(root, vault)) return "kept unless wrapped";
  if (hasStrictBreaks(vault, root, report)) return "joined";
  // The rules that `init` and `copy` write are wrapped to a width.
  return campaignFileIn(root) ? "kept unless wrapped" : "kept";
}
