import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { downloadFolder, type Machine } from "./find.ts";

export interface Download {
  readonly machine: Machine;
  /** Throws if the browser at this path will not start. */
  readonly tryOut: (path: string) => Promise<unknown>;
  readonly say: (line: string) => void;
  /** How many milliseconds without a byte count as a lost connection. */
  readonly patience?: number;
}

/** Downloads the headless shell that our Puppeteer was released with. Nothing is kept unless it is whole and starts. */
export async function downloadBrowser({ machine, tryOut, say, patience = 60_000 }: Download): Promise<void> {
  const mirror = machine.env.RULEFOLD_BROWSER_MIRROR?.trim().replace(/\/+$/, "") || undefined;
  if (mirror === "off") throw new Error("RULEFOLD_BROWSER_MIRROR turns it off");
  const { Browser, BrowserPlatform, detectBrowserPlatform, install } = await import("@puppeteer/browsers");
  const { PUPPETEER_REVISIONS } = await import("puppeteer-core/internal/revisions.js");
  const platform = detectBrowserPlatform();
  if (!platform || platform === BrowserPlatform.LINUX_ARM) throw new Error("none is made for this kind of computer");

  const folder = downloadFolder(machine);
  const buildId = PUPPETEER_REVISIONS["chrome-headless-shell"];
  say(`Downloading Chrome's headless shell ${buildId} into ${folder}…`);
  await mkdir(folder, { recursive: true });
  const staging = await mkdtemp(join(folder, ".download-"));

  // The library waits for ever on a connection that drops part-way.
  let watchdog: NodeJS.Timeout | undefined;
  const stalled = new Promise<never>((_, reject) => {
    watchdog = setTimeout(() => reject(new Error("the connection was lost")), patience);
  });
  let quarters = 0;
  function onProgress(received: number, total: number): void {
    if (received >= total) clearTimeout(watchdog);
    else watchdog?.refresh();
    const reached = Math.floor((4 * received) / total);
    if (reached > quarters) {
      quarters = reached;
      say(`  ${reached * 25}%`);
    }
  }

  try {
    const staged = await Promise.race([
      stalled,
      install({
        browser: Browser.CHROMEHEADLESSSHELL,
        buildId,
        platform,
        cacheDir: staging,
        baseUrl: mirror,
        downloadProgressCallback: onProgress,
      }),
    ]);
    await tryOut(staged.executablePath);
    const home = join(folder, relative(staging, staged.path));
    await mkdir(dirname(home), { recursive: true });
    await rm(home, { recursive: true, force: true });
    await rename(staged.path, home);
  } finally {
    clearTimeout(watchdog);
    await rm(staging, { recursive: true, force: true });
  }
}
