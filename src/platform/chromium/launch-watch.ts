import type { ChildProcess } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { setTimeout as sleep } from "node:timers/promises";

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
export function watchLaunch(path: string, onStart: (child: ChildProcess) => void): Watch {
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
