import { randomBytes } from "node:crypto";
import { linkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, posix, win32 } from "node:path";
import { Fault, type Report } from "../../diagnostics/report.ts";
import { removeWithRetry, renameWithRetry } from "./held-files.ts";
import { readBytes } from "./observe.ts";
import { markUnrepeatable, unobserved } from "./read-log.ts";
import { allOrNone, createTemporary } from "./undo.ts";
import { causeOf } from "./write-fault.ts";

const SEED_FILE = "gm-seed";
const REMEDY = "Give --gm-seed, or set RULEFOLD_CONFIG to a folder that you can write in.";

/** The user's own settings folder, which may not exist yet. */
export function settingsFolder(
  env: NodeJS.ProcessEnv = process.env,
  platform: NodeJS.Platform = process.platform,
  home: string = homedir(),
): string {
  if (env.RULEFOLD_CONFIG) return env.RULEFOLD_CONFIG;
  const path = platform === "win32" ? win32 : posix;
  if (env.XDG_CONFIG_HOME && path.isAbsolute(env.XDG_CONFIG_HOME)) return path.join(env.XDG_CONFIG_HOME, "rulefold");
  if (platform === "win32") return path.join(env.APPDATA || path.join(home, "AppData", "Roaming"), "rulefold");
  return path.join(home, platform === "darwin" ? "Library/Application Support" : ".config", "rulefold");
}

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? String(error);

function keptSeed(file: string): string | undefined {
  let seed: string;
  try {
    seed = readBytes(file).toString().trim();
  } catch (error) {
    if (!["EACCES", "EPERM", "EISDIR"].includes(codeOf(error))) return undefined;
    throw new Fault("cannot-read", `cannot read the GM's seed in ${file} (${codeOf(error)})`, { hint: REMEDY });
  }
  if (seed !== "") return seed;
  throw new Fault("cannot-read", `the GM's seed in ${file} is empty`, {
    hint: "Write your seed in it, or delete it to have a new one made.",
  });
}

/** Creates a file whole. If another run gets there first, its file stands. */
function createOnce(file: string, text: string): void {
  allOrNone((undo) => {
    const temporary = createTemporary(file, text, undo, 0o600);
    try {
      linkSync(temporary, file);
    } catch (error) {
      // Some disks have no hard links.
      if (codeOf(error) !== "EEXIST") renameWithRetry(temporary, file);
    }
    removeWithRetry(temporary);
  });
}

/** The seed of this user's secrets, made on first need. Where it cannot be kept, it serves once, with a warning. */
export function ownGmSeed(report: Report): string {
  const file = join(settingsFolder(), SEED_FILE);
  const fresh = randomBytes(16).toString("hex");
  // A result depends on the seed as it is left, not on whether it had to be made.
  const isNew = unobserved(() => keptSeed(file)) === undefined;
  try {
    if (isNew) createOnce(file, `${fresh}\n`);
  } catch (error) {
    const message = `cannot keep the GM's seed in ${dirname(file)} (${causeOf(error)}), so the roster's secrets will differ next time`;
    report.warn("cannot-write", undefined, message, REMEDY);
  }
  const kept = keptSeed(file);
  if (!kept) markUnrepeatable();
  return kept ?? fresh;
}
