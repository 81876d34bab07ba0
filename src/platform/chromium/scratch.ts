import type { ChildProcess } from "node:child_process";
import { mkdtempSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Fault } from "../../diagnostics/report.ts";
import { removeWithRetry } from "../files/held-files.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A folder for all that one browser or download writes. The folder goes, and the browser with it, however our program ends. */
export interface Scratch {
  readonly folder: string;
  adopt(child: ChildProcess): void;
  clear(): void;
}

export function endBrowser(child: ChildProcess): void {
  if (child.exitCode === null && child.signalCode === null) endGroup(child);
}

/** Except on Windows, the browser leads a group that holds its pages and helpers. */
function endGroup(child: ChildProcess): void {
  try {
    if (child.pid && process.platform !== "win32") process.kill(-child.pid, "SIGKILL");
    else child.kill("SIGKILL");
  } catch {
    // They have all ended.
  }
}

/** A process that the browser left behind may hold their other ends, which would keep our program running. */
function releasePipes({ stdio, stderr }: ChildProcess): void {
  for (const stream of stdio) if (stream !== stderr) stream?.destroy();
  // Its last words may be still to come.
  (stderr as Socket | null)?.unref();
}

function makeFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), "rulefold-"));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Fault(
      "browser-start",
      `the browser needs a temporary folder, and none can be made in ${tmpdir()} (${code})`,
      {
        hint: "Make some room there, or set TMPDIR (TEMP on Windows) to a folder that you may write in.",
      },
    );
  }
}

function removeFolder(folder: string, triesLeft = 5): void {
  try {
    removeWithRetry(folder);
  } catch (error) {
    // A dying browser may write one file more. If Windows holds one, the system clears its temporary folder in time.
    if ((error as NodeJS.ErrnoException).code === "ENOTEMPTY" && triesLeft > 0) removeFolder(folder, triesLeft - 1);
  }
}

export function makeScratch(make: () => string = makeFolder): Scratch {
  let browser: ChildProcess | undefined;
  function clear(): void {
    if (browser) endBrowser(browser);
    if (browser) releasePipes(browser);
    removeFolder(folder);
    process.off("exit", clear);
    // A signal that came during the clearing is still on its way, and would be lost with no one listening.
    setImmediate(() => setImmediate(stopListening));
  }
  function stopListening(): void {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
  function onSignal(signal: NodeJS.Signals): void {
    clear();
    stopListening();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  }
  // Listening comes first, so that there is no moment at which a signal would leave the folder behind.
  // The output lock's listener ends the program only if no other is left, so ours goes before it.
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  let folder: string;
  try {
    folder = make();
  } catch (error) {
    stopListening();
    throw error;
  }
  process.on("exit", clear);
  return {
    folder,
    clear,
    adopt(child: ChildProcess): void {
      browser = child;
      child.once("exit", () => {
        endGroup(child);
        clear();
      });
    },
  };
}
