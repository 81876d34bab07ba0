// `npm start`: builds each shipped campaign into output/. Further arguments go to `rulefold build`.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root, runRulefold, setUp, stop } from "./set-up.mjs";

/** PowerShell may drop the `--` of `npm start -- --paper a4`. Then npm takes the option for a setting of its own. */
function optionsKeptByNpm() {
  const help = spawnSync(process.execPath, [join(root, "bin", "rulefold.js"), "build", "--help"], { encoding: "utf8" });
  // npm has an --only of its own, and warns of a value that it does not know.
  const options = help.stdout.match(/(?<=^ {2})--(?!only\b)[\w-]+/gm) ?? [];
  return options.filter((option) => `npm_config_${option.slice(2).replaceAll("-", "_")}` in process.env);
}

setUp();

const lost = optionsKeptByNpm();
if (lost.length > 0) {
  stop(
    `npm kept ${lost.join(" and ")} for itself, so nothing was built`,
    'Put "node scripts/start.mjs" in place of "npm start --", as in: node scripts/start.mjs --paper a4',
  );
}

const campaigns = readdirSync(join(root, "content", "campaigns"), { withFileTypes: true })
  .filter((item) => item.isDirectory())
  .map((item) => item.name)
  .sort();

// One campaign's fault does not keep the others from being built.
for (const name of campaigns) {
  const status = runRulefold(["build", name, "--out", join("output", name), ...process.argv.slice(2)]);
  if (status !== 0) process.exitCode = status;
}
