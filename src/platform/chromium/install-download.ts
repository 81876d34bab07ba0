import { createWriteStream, mkdirSync, mkdtempSync, statSync, utimes } from "node:fs";
import { dirname, join, relative } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { removeWithRetry, renameWithRetry } from "../files/held-files.ts";
import { downloadFolder, type Machine } from "./find.ts";
import { makeScratch } from "./scratch.ts";
import { TIME_LIMITS } from "./time-limits.ts";

export interface Download {
  readonly machine: Machine;
  /** Throws if the browser at this path cannot print. */
  readonly tryOut: (path: string) => Promise<unknown>;
  readonly say: (line: string) => void;
}

const UNFINISHED = ".download-";
/** A download shows that it is alive by setting its folder's time this often, in milliseconds. */
const TOUCH_EVERY = 200;
const DEAD_AFTER = 3000;
/** Several times the real archive. */
const MOST_BYTES = 1_000_000_000;

async function isAbandoned(folder: string): Promise<boolean> {
  const { mtimeMs } = statSync(folder);
  if (Date.now() - mtimeMs < DEAD_AFTER) await sleep(DEAD_AFTER);
  return statSync(folder).mtimeMs === mtimeMs;
}

/** Removes what was left by downloads that were killed outright. One that is under way is left alone. */
export async function clearDeadDownloads(machine: Machine): Promise<void> {
  const folder = downloadFolder(machine);
  const paths = machine.list(folder).flatMap((name) => (name.startsWith(UNFINISHED) ? join(folder, name) : []));
  // One that cannot be removed is in nobody's way, and the next run tries again.
  await Promise.allSettled(paths.map(async (path) => (await isAbandoned(path)) && removeWithRetry(path)));
}

/** The fetching in @puppeteer/browsers cannot be stopped, and does not hear of errors after a redirect. */
async function fetchFile(url: URL, path: string, say: Download["say"]): Promise<void> {
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const dispatcher = new EnvHttpProxyAgent({ maxResponseSize: MOST_BYTES });
  const stop = new AbortController();
  const stopAfter = (time: number, why: string): NodeJS.Timeout => setTimeout(() => stop.abort(new Error(why)), time);
  const silence = stopAfter(TIME_LIMITS.downloadSilence, `nothing came for ${TIME_LIMITS.downloadSilence / 1000} s`);
  const tooLong = stopAfter(TIME_LIMITS.download, "it is too slow");
  try {
    const { ok, status, headers, body } = await fetch(url, { dispatcher, signal: stop.signal });
    if (!ok || !body) throw new Error(`${url} answered with error ${status}`);
    const total = Number(headers.get("content-length") ?? Number.POSITIVE_INFINITY);
    async function* withProgress(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      let [received, quarters] = [0, 0];
      for await (const chunk of chunks) {
        silence.refresh();
        received += chunk.length;
        const reached = Math.floor((4 * received) / total);
        if (reached > quarters) say(`  ${reached * 25}%`);
        quarters = reached;
        yield chunk;
      }
    }
    await pipeline(withProgress(body), createWriteStream(path));
  } catch (error) {
    // The error of `fetch` says only that it failed. Its innermost cause says how.
    let cause = stop.signal.reason ?? (error as Error).cause;
    while (cause?.cause) cause = cause.cause;
    throw cause
      ? new Error(`the connection to ${url.host} failed or was lost (${cause.message || cause.code})`)
      : error;
  } finally {
    clearTimeout(silence);
    clearTimeout(tooLong);
    await dispatcher.destroy();
  }
}

/** The unzipping in @puppeteer/browsers 2 never ends on Node 24.16 and later, and its version 3 needs Node 22. */
async function unzip(archive: string, folder: string): Promise<void> {
  const { extract } = await import("zip-lib");
  await extract(archive, folder).catch((error: Error) => {
    throw new Error(`what came could not be unpacked (${error.message})`);
  });
}

/**
 * Downloads the headless shell that our Puppeteer was released with, and gives its path. Nothing is kept unless it is
 * whole and starts.
 */
export async function downloadBrowser({ machine, tryOut, say }: Download): Promise<string> {
  const mirror = machine.env.RULEFOLD_BROWSER_MIRROR?.trim().replace(/\/+$/, "") || undefined;
  if (mirror === "off") throw new Error("RULEFOLD_BROWSER_MIRROR turns it off");
  if (mirror && !/^https?:\/\//i.test(mirror))
    throw new Error(`RULEFOLD_BROWSER_MIRROR is "${mirror}"; expected an address that starts with https://, or off`);
  const { Browser, BrowserPlatform, Cache, detectBrowserPlatform, getDownloadUrl } = await import(
    "@puppeteer/browsers"
  );
  const { PUPPETEER_REVISIONS } = await import("puppeteer-core/internal/revisions.js");
  const platform = detectBrowserPlatform();
  if (!platform || platform === BrowserPlatform.LINUX_ARM) throw new Error("none is made for this kind of computer");

  const folder = downloadFolder(machine);
  const [browser, buildId] = [Browser.CHROMEHEADLESSSHELL, PUPPETEER_REVISIONS["chrome-headless-shell"]];
  const cache = new Cache(folder);
  const home = cache.installationDir(browser, platform, buildId);
  const program = cache.computeExecutablePath({ browser, platform, buildId });
  say(`Downloading Chrome's headless shell ${buildId} into ${folder}…`);
  mkdirSync(folder, { recursive: true });
  const scratch = makeScratch(() => mkdtempSync(join(folder, UNFINISHED)));
  const touching = setInterval(() => utimes(scratch.folder, new Date(), new Date(), () => {}), TOUCH_EVERY);
  try {
    const [archive, unpacked] = [join(scratch.folder, "browser.zip"), join(scratch.folder, "browser")];
    await fetchFile(getDownloadUrl(browser, platform, buildId, mirror), archive, say);
    await unzip(archive, unpacked);
    await tryOut(join(unpacked, relative(home, program)));
    mkdirSync(dirname(home), { recursive: true });
    removeWithRetry(home);
    renameWithRetry(unpacked, home);
    return program;
  } finally {
    clearInterval(touching);
    scratch.clear();
  }
}
