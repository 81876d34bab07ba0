// Sees to it that work with a browser ends, whatever becomes of the browser.
import { once } from "node:events";
import type { Browser, CDPSession } from "puppeteer-core";
import { Fault } from "../../diagnostics/report.ts";
import { endBrowser } from "./scratch.ts";
import { TIME_LIMITS, within } from "./time-limits.ts";

const CHECK_EVERY = 1000;

function stopped(how: string): Fault {
  return new Fault("browser-stopped", `the browser ${how} before its work was done`, {
    hint: "Try again. If it happens again the computer may be short of memory, so close other programs first.",
  });
}

/** Checks are counted, not timed, so that it is not held against the browser if we were busy or the computer slept. */
function silenceOf(browser: Browser, session: CDPSession): Promise<never> {
  return new Promise((_, reject) => {
    let unanswered = 0;
    const answered = (): void => {
      unanswered = 0;
    };
    const timer = setInterval(() => {
      if (unanswered++ === 0) session.send("Browser.getVersion").then(answered, answered);
      else if (unanswered * CHECK_EVERY > TIME_LIMITS.silence) reject(stopped("stopped answering"));
    }, CHECK_EVERY).unref();
    browser.once("disconnected", () => clearInterval(timer));
  });
}

/** Fails when the browser or one of its pages dies. A dead page answers nothing, so work on it would wait for ever. */
async function unlessDying<T>(browser: Browser, work: () => Promise<T>): Promise<T> {
  const gone = new Promise((resolve) => browser.once("disconnected", resolve));
  const session = await within(TIME_LIMITS.silence, browser.target().createCDPSession());
  const crashed = new Promise((resolve) => session.on("Target.targetCrashed", resolve));
  await within(TIME_LIMITS.silence, session.send("Target.setDiscoverTargets", { discover: true }));
  const death = Promise.race([gone, crashed]).then(() => Promise.reject(stopped("stopped")));
  return Promise.race([death, silenceOf(browser, session), work()]);
}

/** Puppeteer would wait half a minute for a new page even when the browser has gone, and keep our program from ending. */
function waitNoLongerThan(browser: Browser): void {
  const gone = new AbortController();
  browser.once("disconnected", () => gone.abort());
  const waitForTarget = browser.waitForTarget.bind(browser);
  browser.waitForTarget = (isWanted, options) => waitForTarget(isWanted, { signal: gone.signal, ...options });
}

export async function closeBrowser(browser: Browser): Promise<void> {
  const child = browser.process();
  const ended = child?.exitCode === null && child.signalCode === null ? once(child, "exit") : Promise.resolve();
  // Its profile is thrown away, so there is nothing to wait for. But on Windows only it can end its helpers.
  if (process.platform === "win32") await within(TIME_LIMITS.close, browser.close()).catch(() => undefined);
  await browser.disconnect();
  if (child) endBrowser(child);
  await within<unknown>(TIME_LIMITS.close, ended).catch(() => child?.unref());
}

/** Runs `work`, and then closes the browser whatever happens. If the browser dies or hangs, that is a `Fault`. */
export async function supervise<T>(browser: Browser, work: () => Promise<T>): Promise<T> {
  waitNoLongerThan(browser);
  try {
    return await unlessDying(browser, work);
  } catch (error) {
    if (error instanceof Fault) throw error;
    const { name, message } = error as Error;
    if (!browser.connected || /Target closed|Page crashed|Printing failed/.test(message)) throw stopped("stopped");
    throw name === "TimeoutError" || /protocolTimeout/.test(message) ? stopped("stopped answering") : error;
  } finally {
    await closeBrowser(browser);
  }
}
