import type { ChildProcess } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, LaunchOptions } from "puppeteer-core";
import { Fault } from "../diagnostics/report.ts";
import { type Machine, requireBrowser, thisMachine } from "./find.ts";
import { endBrowser, makeScratch } from "./scratch.ts";

export function launchArguments(machine: Machine): string[] {
  return [
    // Hinting moves letters by whole pixels, which spoils their spacing in print.
    "--font-render-hinting=none",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // Refusing a page's requests does not stop the connections that it opens ahead of them.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    // Chromium refuses to start as root with its sandbox on. Everyone else keeps the protection.
    ...(machine.isRoot ? ["--no-sandbox"] : []),
  ];
}

/** Which browser is started, and how. */
export function launchOptions(machine: Machine): LaunchOptions & { executablePath: string; args: string[] } {
  const { path } = requireBrowser(machine);
  return {
    executablePath: path,
    headless: /headless[-_]shell/.test(basename(path)) ? "shell" : true,
    args: launchArguments(machine),
    // A pipe opens no port to other users of the computer, and the browser quits when our end closes.
    pipe: true,
    // A print is one call, which Puppeteer gives three minutes whatever its own timeout. A long book may need more.
    protocolTimeout: 15 * 60 * 1000,
  };
}

interface Watch {
  /** The last thing that the browser wrote to stderr, if anything. */
  complaint(): Promise<string | undefined>;
  stop(): void;
}

/**
 * Watches for Puppeteer to start the program at `path`, as it hands over no process when a launch fails. Over a pipe
 * it also discards the browser's own account of the failure, and can leave an error event with no listener,
 * which would end our program with a stack trace.
 */
function watchLaunch(path: string, onStart: (child: ChildProcess) => void): Watch {
  let stderr = "";
  let ended: Promise<unknown> = Promise.resolve();
  function onProcess(message: unknown): void {
    const child = (message as { process: ChildProcess }).process;
    // The process is announced just before it is told what to run.
    process.nextTick(() => {
      if (child.spawnfile !== path) return;
      onStart(child);
      child.on("error", (error) => {
        stderr = `the system cannot run it (${error.message})`;
      });
      for (const stream of child.stdio) stream?.on("error", () => {});
      child.stderr?.on("data", (text) => {
        stderr = (stderr + text).slice(-4000);
      });
      ended = new Promise((resolve) => child.once("close", resolve));
    });
  }
  subscribe("child_process", onProcess);
  return {
    async complaint(): Promise<string | undefined> {
      await Promise.race([ended, sleep(2000, undefined, { ref: false })]);
      const lines = stderr.trim().split("\n");
      // A crash is followed by a dump that tells the user nothing.
      return (lines.find((line) => line.includes("FATAL")) ?? lines.slice(-3).join(" ")).slice(0, 400) || undefined;
    },
    stop: () => unsubscribe("child_process", onProcess),
  };
}

/** Starts the browser. The caller closes it; `withBrowser` does both. */
export async function launchBrowser(machine: Machine = thisMachine()): Promise<Browser> {
  const options = launchOptions(machine);
  const path = options.executablePath;
  const { launch } = await import("puppeteer-core");
  const scratch = makeScratch();
  const watch = watchLaunch(path, scratch.adopt);
  try {
    return await launch({
      ...options,
      userDataDir: join(scratch.folder, "profile"),
      env: { ...process.env, TMPDIR: scratch.folder },
      // Puppeteer's own handlers leave the profile behind.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const cause = (await watch.complaint()) ?? (error as Error).message;
    scratch.clear();
    throw new Fault("browser-start", `the browser at ${path} did not start: ${cause}`, {
      hint: 'Run "rulefold browser install", or set RULEFOLD_BROWSER to the full path of Chrome, Edge or Chromium.',
    });
  } finally {
    watch.stop();
  }
}

function stopped(how: string): Fault {
  return new Fault("browser-stopped", `the browser ${how} before its work was done`, {
    hint: "Try again. If it happens again the computer may be short of memory, so close other programs first.",
  });
}

/** Fails when the browser or one of its pages dies. A dead page answers nothing, so work on it would wait for ever. */
async function unlessDying<T>(browser: Browser, work: (browser: Browser) => Promise<T>): Promise<T> {
  const gone = new Promise((resolve) => browser.once("disconnected", resolve));
  const session = await browser.target().createCDPSession();
  const crashed = new Promise((resolve) => session.on("Target.targetCrashed", resolve));
  await session.send("Target.setDiscoverTargets", { discover: true });
  const death = Promise.race([gone, crashed]).then(() => Promise.reject(stopped("stopped")));
  return Promise.race([death, work(browser)]);
}

/** Puppeteer would wait half a minute for a new page even when the browser has gone, and keep our program from ending. */
function waitNoLongerThan(browser: Browser): void {
  const gone = new AbortController();
  browser.once("disconnected", () => gone.abort());
  const waitForTarget = browser.waitForTarget.bind(browser);
  browser.waitForTarget = (isWanted, options) => waitForTarget(isWanted, { signal: gone.signal, ...options });
}

const CLOSING_TIME = 5000;

async function close(browser: Browser): Promise<void> {
  const child = browser.process();
  const ended = child?.exitCode === null && child.signalCode === null ? once(child, "exit") : undefined;
  // Its profile is thrown away, so there is nothing to wait for. But on Windows only it can end its helpers.
  if (process.platform === "win32")
    await Promise.race([browser.close().catch(() => undefined), sleep(CLOSING_TIME, undefined, { ref: false })]);
  else await browser.disconnect();
  if (child) endBrowser(child);
  await ended;
}

/** Runs `work` with a new browser, which is closed whatever happens. */
export async function withBrowser<T>(
  work: (browser: Browser) => Promise<T>,
  machine: Machine = thisMachine(),
): Promise<T> {
  const browser = await launchBrowser(machine);
  waitNoLongerThan(browser);
  try {
    return await unlessDying(browser, work);
  } catch (error) {
    if (error instanceof Fault) throw error;
    const { name, message } = error as Error;
    if (!browser.connected || /Target closed|Page crashed|Printing failed/.test(message)) throw stopped("stopped");
    throw name === "TimeoutError" || /protocolTimeout/.test(message) ? stopped("stopped answering") : error;
  } finally {
    await close(browser);
  }
}
