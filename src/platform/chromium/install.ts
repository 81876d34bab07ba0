import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { Fault } from "../../diagnostics/report.ts";
import { type FoundBrowser, findBrowsers, type Machine, onPath, thisMachine } from "./find.ts";
import { clearDeadDownloads, downloadBrowser } from "./install-download.ts";
import { startBrowser, startFirstBrowser } from "./launch.ts";
import { supervise } from "./supervise.ts";
import { TIME_LIMITS } from "./time-limits.ts";

export interface WorkingBrowser extends FoundBrowser {
  readonly version: string;
}

/** The browser that a build would use, once it has been seen to start: being on the disk does not show that it works. */
export async function checkBrowser(machine: Machine = thisMachine()): Promise<WorkingBrowser> {
  const { browser, found } = await startFirstBrowser(machine);
  return { ...found, version: await supervise(browser, () => browser.version()) };
}

async function installByDownload(machine: Machine, say: (line: string) => void): Promise<WorkingBrowser> {
  let version = "";
  async function tryOut(path: string): Promise<void> {
    const browser = await startBrowser({ path, origin: "download" }, machine);
    version = await supervise(browser, () => browser.version());
  }
  const path = await downloadBrowser({ machine, say, tryOut });
  return { path, origin: "download", version };
}

function findCommand(name: string, machine: Machine): string | undefined {
  return onPath(name, machine).find((path) => machine.isProgram(path));
}

function installWithApt(apt: string, machine: Machine, say: (line: string) => void): Promise<WorkingBrowser> {
  say("Installing chromium-headless-shell with apt…");
  const run = (args: string[], timeout: number): SpawnSyncReturns<string> =>
    spawnSync(apt, args, {
      env: { ...machine.env, DEBIAN_FRONTEND: "noninteractive" },
      encoding: "utf8",
      stdio: ["ignore", "ignore", "pipe"],
      timeout,
      killSignal: "SIGKILL",
    });
  // One unreachable source fails the update, though the others may have the package.
  run(["update", "-qq"], TIME_LIMITS.aptUpdate);
  const install = ["install", "-y", "-qq", "--no-install-recommends", "chromium-headless-shell"];
  const { status, stderr, error } = run(install, TIME_LIMITS.aptInstall);
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ETIMEDOUT")
    throw new Error(`it did not finish in ${TIME_LIMITS.aptInstall / 60_000} minutes`);
  if (status !== 0) throw new Error(stderr?.trim().split("\n").at(-1) || "it did not finish");
  return checkBrowser(machine);
}

const LINUX_COMMANDS = [
  // Ubuntu has apt too, but gives Chromium only as a snap.
  ["snap", "snap install chromium"],
  ["apt-get", "apt-get install chromium"],
  ["dnf", "dnf install chromium"],
  ["pacman", "pacman -S chromium"],
  ["zypper", "zypper install chromium"],
  ["apk", "apk add chromium"],
] as const;

/** What the user can do when we cannot get a browser for them. */
export function installAdvice(machine: Machine): string {
  const linux = LINUX_COMMANDS.find(([manager]) => findCommand(manager, machine))?.[1];
  const command =
    machine.platform === "win32"
      ? "winget install Google.Chrome"
      : machine.platform === "darwin"
        ? findCommand("brew", machine) && "brew install --cask google-chrome"
        : linux && `${machine.isRoot ? "" : "sudo "}${linux}`;
  const step = command ? `Run "${command}"` : "Install Chrome from https://www.google.com/chrome";
  return `${step}, then try again. If you have a browser already, set RULEFOLD_BROWSER to its full path.`;
}

/** Gives a browser that can print: one already here, else apt's as root, else a download. */
export async function ensureBrowser(
  say: (line: string) => void,
  machine: Machine = thisMachine(),
): Promise<WorkingBrowser> {
  await clearDeadDownloads(machine);
  const [found] = findBrowsers(machine);
  // The user's own choice is never replaced behind their back.
  if (found?.origin === "setting") return checkBrowser(machine);

  const apt = machine.isRoot && machine.platform === "linux" ? findCommand("apt-get", machine) : undefined;
  const ways: [name: string, get: () => Promise<WorkingBrowser>][] = [];
  if (found) ways.push(["the installed browser", () => checkBrowser(machine)]);
  if (apt) ways.push(["apt", () => installWithApt(apt, machine, say)]);
  ways.push(["the download", () => installByDownload(machine, say)]);

  const failures: string[] = [];
  for (const [name, get] of ways) {
    if (failures.length > 0) say(`warning: ${failures.at(-1)}`);
    try {
      return await get();
    } catch (error) {
      failures.push(`${name} failed: ${(error as Error).message.replace(/\s*\n\s*/g, "; ")}`);
    }
  }
  const message = ["making PDFs needs Chrome, Edge or Chromium, and none could be had", ...failures].join("\n  ");
  throw new Fault("no-browser", message, { hint: installAdvice(machine) });
}
