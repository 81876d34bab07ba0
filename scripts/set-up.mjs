// What `npm start` and `npm test` do first. It runs before anything is installed, so it uses only Node.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Far more than npm needs on a slow connection. What Rulefold itself waits for has its own limits. */
const NPM_MINUTES = 20;

/** Runs a program in the checkout and gives its exit status. If it was interrupted, so are we. */
function run(program, args, options = {}) {
  const { status, signal, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (error?.code === "ETIMEDOUT") console.error(`error: npm did not finish in ${NPM_MINUTES} minutes`);
  else if (error) console.error(`error: could not run ${program}: ${error.message}`);
  if (signal === "SIGINT" || status === 130) process.exit(130);
  return status ?? 1;
}

export function runNode(script, args) {
  return run(process.execPath, [script, ...args]);
}

export function runRulefold(args, options) {
  return run(process.execPath, [join(root, "bin", "rulefold.js"), ...args], options);
}

export function runNpm(args) {
  const limit = { timeout: NPM_MINUTES * 60_000, killSignal: "SIGKILL" };
  const npm = process.env.npm_execpath;
  if (npm?.endsWith("npm-cli.js")) return run(process.execPath, [npm, ...args], limit);
  // On Windows npm is a batch file, which only a shell can start.
  return run(["npm", ...args].join(" "), [], { ...limit, shell: true });
}

function installedVersion(folder) {
  try {
    return JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8")).version;
  } catch {
    return undefined;
  }
}

/** Compares versions rather than dates, which git and unzipping both disturb. */
function dependenciesMatchLock() {
  const { packages } = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8"));
  return Object.entries(packages).every(([folder, locked]) => {
    if (!folder.startsWith("node_modules/") || locked.link) return true;
    const version = installedVersion(folder);
    return version === undefined ? locked.optional || locked.devOptional : version === locked.version;
  });
}

export function stop(message, hint) {
  console.error(`error: ${message}\n  hint: ${hint}`);
  process.exit(1);
}

/** `engines` is a list of `^major.minor.0` and `>=major.minor.0`. */
function checkNode() {
  const { engines } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const [major, minor] = process.versions.node.split(".").map(Number);
  const ranges = [...engines.node.matchAll(/(\^|>=)(\d+)\.(\d+)/g)];
  const fits = ([, sign, from, least]) =>
    major === Number(from) ? minor >= Number(least) : sign === ">=" && major > Number(from);
  if (ranges.some(fits)) return;
  const wanted = ranges.map(([, sign, from, least]) =>
    sign === "^" ? `${from} (from ${from}.${least})` : `or ${from} or later`,
  );
  stop(
    `Rulefold needs Node ${wanted.join(", ")}, and this is ${process.versions.node}`,
    "Get the newest from https://nodejs.org.",
  );
}

/** Makes sure of the dependencies and a browser, or says why not and exits. */
export function setUp() {
  checkNode();
  if (!dependenciesMatchLock()) {
    console.error("Installing Rulefold's dependencies…");
    const command = existsSync(join(root, "node_modules")) ? ["install", "--no-save"] : ["ci"];
    if (runNpm([...command, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]) !== 0) {
      stop("the dependencies could not be installed", 'Check your internet connection, then run "npm install".');
    }
  }
  // Its result, the browser's path, is of no use here.
  const status = runRulefold(["browser", "install"], { stdio: ["inherit", "ignore", "inherit"] });
  if (status !== 0) process.exit(status);
}
