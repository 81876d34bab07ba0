import { basename } from "node:path";
import type { Browser, LaunchOptions } from "puppeteer-core";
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

function firstLines(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  const lines = text.split("\n").filter((line) => line.trim() !== "" && !line.startsWith("TROUBLESHOOTING"));
  return lines.slice(0, 4).join(" ").slice(0, 400);
}

/** Starts the browser. The caller closes it; `withBrowser` does both. */
export async function launchBrowser(machine: Machine = thisMachine()): Promise<Browser> {
  const { path } = requireBrowser(machine);
  const { launch } = await import("puppeteer-core");
  const options: LaunchOptions = {
    executablePath: path,
    headless: /headless[-_]shell/.test(basename(path)) ? "shell" : true,
    args: launchArguments(machine),
  };
  try {
    // A pipe opens no port to other users of the computer, and the browser quits when our end closes.
    // But a wrapper script may not pass it on, and only without one does Puppeteer tell why a browser failed.
    return await launch({ ...options, pipe: true }).catch(() => launch(options));
  } catch (error) {
    throw new Fault("browser-start", `the browser at ${path} did not start: ${firstLines(error)}`, {
      hint: 'Run "rulefold browser install", or set RULEFOLD_BROWSER to the full path of Chrome, Edge or Chromium.',
    });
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
