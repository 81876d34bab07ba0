import type { FoundBrowser } from "../platform/chromium/find.ts";
import { checkBrowser, ensureBrowser } from "../platform/chromium/install.ts";

const ORIGINS: Record<FoundBrowser["origin"], string> = {
  setting: "chosen by RULEFOLD_BROWSER",
  system: "installed on this computer",
  download: "downloaded by Rulefold",
};

function say(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** Prints the path of the browser that makes the PDFs; `install` first gets one if none works. */
export async function browserCommand(action: "install" | undefined): Promise<void> {
  const { path, origin, version } = action === "install" ? await ensureBrowser(say) : await checkBrowser();
  say(`Printing with ${version}, ${ORIGINS[origin]}.`);
  process.stdout.write(`${path}\n`);
}
