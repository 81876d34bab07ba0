import { accessSync, constants, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { posix, win32 } from "node:path";
import { Fault } from "../../diagnostics/report.ts";

/** What finding and installing a browser need to know about the computer. */
export interface Machine {
  readonly platform: NodeJS.Platform;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly home: string;
  readonly isRoot: boolean;
  isProgram(path: string): boolean;
  /** The names in a folder; none if it cannot be read. */
  list(folder: string): string[];
}

export interface FoundBrowser {
  readonly path: string;
  readonly origin: "setting" | "system" | "download";
}

export function thisMachine(): Machine {
  return {
    platform: process.platform,
    env: process.env,
    home: homedir(),
    isRoot: process.getuid?.() === 0,
    isProgram(path: string): boolean {
      try {
        accessSync(path, constants.X_OK);
        return statSync(path).isFile();
      } catch {
        return false;
      }
    },
    list(folder: string): string[] {
      try {
        return readdirSync(folder);
      } catch {
        return [];
      }
    },
  };
}

function pathsOf(machine: Machine): typeof posix {
  return machine.platform === "win32" ? win32 : posix;
}

/** Where a command of this name may be, in the order that a shell would look. */
export function onPath(name: string, machine: Machine): string[] {
  const { delimiter, isAbsolute, join } = pathsOf(machine);
  const file = machine.platform === "win32" && !/\.exe$/i.test(name) ? `${name}.exe` : name;
  // A relative entry would run a program from whichever campaign's folder the user is in.
  return (machine.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, file));
}

/** Where a downloaded browser is kept: the user's cache, so that it outlives any one copy of the package. */
export function downloadFolder(machine: Machine): string {
  const { env, home, platform } = machine;
  const { join } = pathsOf(machine);
  if (env.RULEFOLD_CACHE) return join(env.RULEFOLD_CACHE, "browsers");
  if (platform === "win32") return join(env.LOCALAPPDATA || join(home, "AppData", "Local"), "rulefold", "browsers");
  if (platform === "darwin") return join(home, "Library", "Caches", "rulefold", "browsers");
  return join(env.XDG_CACHE_HOME || join(home, ".cache"), "rulefold", "browsers");
}

/** The folders are laid out by @puppeteer/browsers, which is too slow to load for a look. Newest first. */
function downloadedPaths(machine: Machine): string[] {
  const { join } = pathsOf(machine);
  const name = "chrome-headless-shell";
  const builds = join(downloadFolder(machine), name);
  const program = machine.platform === "win32" ? `${name}.exe` : name;
  return machine
    .list(builds)
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .flatMap((build) => machine.list(join(builds, build)).map((inner) => join(builds, build, inner, program)));
}

/** The headless shells come first because they start about twice as fast. */
const COMMANDS = [
  "chromium-headless-shell",
  "chrome-headless-shell",
  "google-chrome-stable",
  "google-chrome",
  "chromium",
  "chromium-browser",
  "microsoft-edge-stable",
  "microsoft-edge",
];

function systemPaths(machine: Machine): string[] {
  const { env, home, platform } = machine;
  const { join } = pathsOf(machine);
  if (platform === "win32") {
    const roots = [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].flatMap((root) => root || []);
    const programs = [
      "Google/Chrome/Application/chrome.exe",
      "Microsoft/Edge/Application/msedge.exe",
      "Chromium/Application/chrome.exe",
    ];
    return [
      ...programs.flatMap((program) => roots.map((root) => join(root, program))),
      ...["chrome-headless-shell", "chrome", "msedge"].flatMap((name) => onPath(name, machine)),
    ];
  }
  const commands = COMMANDS.flatMap((name) => onPath(name, machine));
  if (platform !== "darwin") return [...commands, "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge"];
  const applications = ["Google Chrome", "Microsoft Edge", "Chromium"].flatMap((name) =>
    ["/", home].map((root) => join(root, "Applications", `${name}.app`, "Contents", "MacOS", name)),
  );
  return [...applications, ...commands];
}

/** The setting may be a path, a command's name, or a macOS application. */
function chosenPath(setting: string, machine: Machine): string {
  const { basename, join } = pathsOf(machine);
  // Windows' "Copy as path" adds quotes, and `set` keeps them.
  const given = setting.replace(/^"(.*)"$/, "$1").replace(/^~(?=[\\/])/, () => machine.home);
  const candidates = /[\\/]/.test(given)
    ? [given, join(given, "Contents", "MacOS", basename(given, ".app"))]
    : onPath(given, machine);
  const path = candidates.find((candidate) => machine.isProgram(candidate));
  if (path) return path;
  throw new Fault("browser-setting", `RULEFOLD_BROWSER is "${given}", which is not a program that can be run`, {
    hint: "Set it to the full path of Chrome, Edge or Chromium, or unset it and Rulefold will look for one.",
  });
}

/** One program may be found by several names, as in /bin and /usr/bin. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/**
 * The browsers to try, in order. A wrong RULEFOLD_BROWSER is a `Fault`, never quietly passed over.
 * Downloads come last, since nothing keeps them up to date.
 */
export function findBrowsers(machine: Machine = thisMachine()): FoundBrowser[] {
  const setting = machine.env.RULEFOLD_BROWSER?.trim();
  if (setting) return [{ path: chosenPath(setting, machine), origin: "setting" }];
  const found = [
    ...systemPaths(machine).map((path) => ({ path, origin: "system" as const })),
    ...downloadedPaths(machine).map((path) => ({ path, origin: "download" as const })),
  ].filter(({ path }) => machine.isProgram(path));
  const programs = found.map(({ path }) => realPath(path));
  return found.filter(({ path }, at) => programs.indexOf(realPath(path)) === at);
}

export function noBrowser(): Fault {
  return new Fault("no-browser", "making PDFs needs Chrome, Edge or Chromium, and none was found", {
    hint: 'Run "rulefold browser install", or set RULEFOLD_BROWSER to the full path of a browser that you have.',
  });
}

/** The browser that is tried first. */
export function requireBrowser(machine: Machine = thisMachine()): FoundBrowser {
  const [found] = findBrowsers(machine);
  if (!found) throw noBrowser();
  return found;
}
