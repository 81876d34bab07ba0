import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Browser } from "puppeteer-core";
import { withBrowser } from "./launch.ts";

type Work<T> = (browser: Browser) => Promise<T>;

/**
 * Runs `prepare` while the browser starts, and then the work that it gives. If it throws or gives none, the browser is
 * closed unused, and any failure to find or start it is passed over.
 */
export async function withEarlyBrowser<T>(prepare: () => Promise<Work<T> | undefined>): Promise<T | undefined> {
  let begin = (): void => {};
  // Preparing holds the thread, so it waits until the browser's process exists. That is announced just beforehand.
  const prepared = new Promise<void>((resolve) => {
    begin = () => resolve();
  })
    .then(() => nextTurn())
    .then(prepare);
  subscribe("child_process", begin);
  const worked = withBrowser(async (browser) => {
    begin();
    return (await prepared)?.(browser);
  }).finally(begin);
  const [work, result] = await Promise.allSettled([prepared, worked]);
  unsubscribe("child_process", begin);
  if (work.status === "rejected") throw work.reason;
  if (!work.value) return undefined;
  if (result.status === "rejected") throw result.reason;
  return result.value;
}
