import type { ChildProcess } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "puppeteer-core";
import { Fault } from "../diagnostics/report.ts";
import { type Machine, requireBrowser, thisMachine } from "./find.ts";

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
    // Chromium refuses to start as root with its sandbox on. Everyone else keeps the protection.
    ...(machine.isRoot ? ["--no-sandbox"] : []),
  ];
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
function watchLaunch(path: string): Watch {
  let stderr = "";
  let ended: Promise<unknown> = Promise.resolve();
  function onProcess(message: unknown): void {
    const child = (message as { process: ChildProcess }).process;
    // The process is announced just before it is told what to run.
    process.nextTick(() => {
      if (child.spawnfile !== path) return;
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
  const { path } = requireBrowser(machine);
  const { launch } = await import("puppeteer-core");
  const watch = watchLaunch(path);
  try {
    return await launch({
      executablePath: path,
      headless: /headless[-_]shell/.test(basename(path)) ? "shell" : true,
      args: launchArguments(machine),
      // A pipe opens no port to other users of the computer, and the browser quits when our end closes.
      pipe: true,
    });
  } catch (error) {
    const cause = (await watch.complaint()) ?? (error as Error).message;
    throw new Fault("browser-start", `the browser at ${path} did not start: ${cause}`, {
      hint: 'Run "rulefold browser install", or set RULEFOLD_BROWSER to the full path of Chrome, Edge or Chromium.',
    });
  } finally {
    watch.stop();
  }
}

/** Runs `work` with a new browser, which is closed whatever happens. */
export async function withBrowser<T>(
  work: (browser: Browser) => Promise<T>,
  machine: Machine = thisMachine(),
): Promise<T> {
  const browser = await launchBrowser(machine);
  try {
    return await work(browser);
  } catch (error) {
    if (error instanceof Fault || browser.connected) throw error;
    throw new Fault("browser-stopped", "the browser stopped before its work was done", {
      hint: "Try again. If it happens again the computer may be short of memory, so close other programs first.",
    });
  } finally {
    await browser.close().catch(() => browser.process()?.kill("SIGKILL"));
  }
}
