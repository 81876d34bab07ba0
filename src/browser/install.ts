import { spawnSync } from "node:child_process";
import { Fault } from "../diagnostics/report.ts";
import { type FoundBrowser, findBrowser, type Machine, onPath, requireBrowser, thisMachine } from "./find.ts";
import { downloadBrowser } from "./install-download.ts";
import { withBrowser } from "./launch.ts";

export interface WorkingBrowser extends FoundBrowser {
  readonly version: string;
}

/** Starts the browser at `path` and asks its version: being on the disk does not show that it works. */
function versionOf(path: string, machine: Machine): Promise<string> {
  return withBrowser((browser) => browser.version(), { ...machine, env: { ...machine.env, RULEFOLD_BROWSER: path } });
}

/** The browser that a build would use, once it has been seen to start. */
export async function checkBrowser(machine: Machine = thisMachine()): Promise<WorkingBrowser> {
  const found = requireBrowser(machine);
  return { ...found, version: await versionOf(found.path, machine) };
}

function findCommand(name: string, machine: Machine): string | undefined {
  return onPath(name, machine).find((path) => machine.isProgram(path));
}

function installWithApt(apt: string, machine: Machine, say: (line: string) => void): void {
  say("Installing chromium-headless-shell with apt…");
  const env = { ...machine.env, DEBIAN_FRONTEND: "noninteractive" };
  // One unreachable source fails the update, though the others may have the package.
  spawnSync(apt, ["update", "-qq"], { env, stdio: "ignore" });
  const { status, stderr } = spawnSync(
    apt,
    ["install", "-y", "-qq", "--no-install-recommends", "chromium-headless-shell"],
    {
      env,
      encoding: "utf8",
      stdio: ["ignore", "ignore", "pipe"],
    },
  );
  if (status !== 0) throw new Error(stderr?.trim().split("\n").at(-1) || "it did not finish");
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

function reason(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^All providers failed.*\n\s*- \w+: /, "").replace(/\s+/g, " ");
}

/** Gives a browser that starts: one already here, else apt's as root, else a download. */
export async function ensureBrowser(
  say: (line: string) => void,
  machine: Machine = thisMachine(),
): Promise<WorkingBrowser> {
  const found = findBrowser(machine);
  // The user's own choice is never replaced behind their back.
  if (found?.origin === "setting") return checkBrowser(machine);

  const apt = machine.isRoot && machine.platform === "linux" ? findCommand("apt-get", machine) : undefined;
  const ways: [name: string, get: () => unknown][] = [];
  if (found) ways.push(["the installed browser", () => undefined]);
  if (apt) ways.push(["apt", () => installWithApt(apt, machine, say)]);
  ways.push(["the download", () => downloadBrowser({ machine, say, tryOut: (path) => versionOf(path, machine) })]);

  const failures: string[] = [];
  for (const [name, get] of ways) {
    try {
      await get();
      return await checkBrowser(machine);
    } catch (error) {
      failures.push(`\n  ${name} failed: ${reason(error)}`);
    }
  }
  throw new Fault(
    "no-browser",
    `making PDFs needs Chrome, Edge or Chromium, and none could be had${failures.join("")}`,
    {
      hint: installAdvice(machine),
    },
  );
}
